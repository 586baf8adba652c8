package engine_test

import (
	"strings"
	"testing"

	"rpsbot/engine"
)

func TestCommitment(t *testing.T) {
	c := engine.Commitment{Match: "42", Round: 3, Move: "Rock", Salt: "000102030405060708090a0b0c0d0e0f"}
	const fromSha256sum = "bfa2baee7484713feae4d7fba90ab5616357963c5a7d775442dfd0fb760bd7ee"
	if c.Hash() != fromSha256sum {
		t.Errorf("%q hashes to %s", c.Line(), c.Hash())
	}

	lines := map[string]bool{}
	for _, c.Move = range []string{"a'b", "a%27b", "a\\b", "a`b"} {
		if line := c.Line(); strings.ContainsAny(line, "'\\`") || lines[line] {
			t.Errorf("%q could break out of its quotes, or stands for two moves", line)
		}
		lines[c.Line()] = true
	}
}
