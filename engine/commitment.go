package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
)

// Salt keeps a commitment's move from being guessed: 128 bits, in hex.
type Salt string

// NewSalt draws a salt.
func NewSalt(rng *rand.Rand) Salt {
	return Salt(fmt.Sprintf("%016x%016x", rng.Uint64(), rng.Uint64()))
}

// Commitment binds the computer to a move before the player picks.
type Commitment struct {
	Match string
	Round int
	Move  string
	Salt  Salt
}

// quotable percent-encodes what could end or bend a shell's single quotes or
// a markdown code block. Two names never come out the same.
var quotable = strings.NewReplacer("%", "%25", "'", "%27", `\`, "%5C", "`", "%60")

// Line returns the text that is hashed. It is safe between single quotes.
func (c Commitment) Line() string {
	return fmt.Sprintf("match=%s round=%d move=%s salt=%s", c.Match, c.Round, quotable.Replace(c.Move), c.Salt)
}

// Hash returns the SHA-256 of Line, in hex.
func (c Commitment) Hash() string {
	sum := sha256.Sum256([]byte(c.Line()))
	return hex.EncodeToString(sum[:])
}
