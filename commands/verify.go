package commands

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

const proofIntro = "Before each round, the card's footer shows the hash of the computer's move. " +
	"Paste a command into a terminal, and compare what it prints with a hash that you noted **before** you picked. " +
	"If they agree, the computer had already chosen."

func (h *Handlers) verify(ctx context.Context, r request) (Reply, error) {
	proofs, err := h.games.Proofs(ctx, r.Caller, r.button.subject)
	if err != nil {
		return Reply{}, err
	}
	if len(proofs) == 0 {
		return private("No round has finished yet. Note the hash in the card's footer before you pick, " +
			"then press Verify to check that the computer had already chosen."), nil
	}
	var rounds []string
	for _, proof := range slices.Backward(proofs) {
		rounds = append(rounds, fmt.Sprintf("**Round %d: %s**\n```\nprintf '%%s' '%s' | sha256sum\n```\nExpect `%s`\n",
			proof.Round, escape(proof.Move), proof.Line(), proof.Hash()))
	}
	rounds = rounds[:fitting(rounds, maxDescription-len(proofIntro)-2)]
	slices.Reverse(rounds)
	e := &embed{Title: "Check that the computer played fair", Color: blurple, Description: proofIntro + "\n\n" + strings.Join(rounds, "\n")}
	return Reply{Kind: Private, Card: Card{Embed: e}}, nil
}
