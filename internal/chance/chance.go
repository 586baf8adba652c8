// Package chance supplies randomness that no player can predict.
package chance

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"math/rand/v2"
)

// New returns a generator backed by crypto/rand. It keeps no state, so
// goroutines may share it.
func New() *rand.Rand { return rand.New(source{}) }

type source struct{}

func (source) Uint64() uint64 {
	var b [8]byte
	cryptorand.Read(b[:])
	return binary.LittleEndian.Uint64(b[:])
}
