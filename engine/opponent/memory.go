package opponent

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"sync"

	"rpsbot/engine"
)

// A memory is laid out as follows, little-endian:
//
//	uint32     checksum of the format, the variant's moves and rules, and the rest
//	uint32     fingerprint of the embedded weights
//	uint16     number of rounds
//	[]byte     the rounds, oldest first: own<<4 | theirs
//	[]float64  the equilibrium, which is slow to solve for many moves
//	[]float32  what was learnt: see Learner.states
const (
	memoryFormat = 1
	headerSize   = 4 + 4 + 2
)

var (
	order       = binary.LittleEndian
	fingerprint = sync.OnceValue(func() uint32 { return crc32.ChecksumIEEE(weightsJSON) })
)

// Memory returns all that l knows, for Recall. Its size is bounded, and it
// holds nothing but moves and numbers derived from them.
func (l *Learner) Memory() []byte {
	rounds, states := l.scene.rounds, l.states()
	memory := make([]byte, 4, headerSize+len(rounds)+8*len(l.equilibrium)+stateSize(states))
	memory = order.AppendUint32(memory, fingerprint())
	memory = order.AppendUint16(memory, uint16(len(rounds)))
	for _, r := range rounds {
		memory = append(memory, r[ownMove]<<4|r[theirMove])
	}
	for _, p := range l.equilibrium {
		memory = order.AppendUint64(memory, math.Float64bits(p))
	}
	for _, state := range states {
		for _, value := range state {
			memory = order.AppendUint32(memory, math.Float32bits(value))
		}
	}
	order.PutUint32(memory, checksum(l.variant, l.scene.rules, memory[4:]))
	return memory
}

// Recall returns the learner that wrote memory. It meets a stranger if memory
// is nil or damaged, or was made under other rules or in another format. After
// a change of the embedded weights only the rounds are recalled.
func Recall(v *engine.Variant, memory []byte) *Learner {
	r := tabulate(v)
	if len(memory) < headerSize || order.Uint32(memory) != checksum(v, r, memory[4:]) {
		return New(v)
	}
	played, rest := int(order.Uint16(memory[8:])), memory[headerSize:]
	if len(rest) < played+8*r.moves {
		return New(v)
	}
	rounds, rest := rest[:played], rest[played:]
	equilibrium := make([]float64, r.moves)
	for m := range equilibrium {
		equilibrium[m], rest = math.Float64frombits(order.Uint64(rest)), rest[8:]
	}

	l := newLearner(v, r, embedded(), equilibrium)
	l.scene.rounds = make([]round, 0, played+1)
	for _, moves := range rounds {
		l.scene.add(moves>>4, moves&0xf)
	}
	if states := l.states(); order.Uint32(memory[4:]) == fingerprint() && len(rest) == stateSize(states) {
		for _, state := range states {
			for i := range state {
				state[i] = math.Float32frombits(order.Uint32(rest[4*i:]))
			}
			rest = rest[4*len(state):]
		}
	}
	return l
}

func stateSize(states [][]float32) (size int) {
	for _, state := range states {
		size += 4 * len(state)
	}
	return size
}

func checksum(v *engine.Variant, r *rules, body []byte) uint32 {
	terms := []byte{memoryFormat}
	for m, sign := range v.Moves {
		terms = append(terms, engine.Fold(sign.Name)...)
		terms = append(terms, r.relation[m][:r.moves]...)
	}
	return crc32.Update(crc32.ChecksumIEEE(terms), crc32.IEEETable, body)
}
