package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func runLoad(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	cmd := rootCommand()
	cmd.SetArgs(append([]string{"load"}, args...))
	cmd.SetOut(&out)
	cmd.SetErr(t.Output())
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func TestLoadComparesTheBotsThatLast(t *testing.T) {
	folder := t.TempDir()
	out, err := runLoad(t, "--players=4", "--presses=50", "--rounds=3", "--deadline=1m", "--folder", folder, "--other=go version")
	if err == nil || !strings.Contains(err.Error(), "go version: it stopped") {
		t.Errorf("a bot that exits gave %v", err)
	}
	for _, want := range []string{
		`rpsbot +plain discordgo\n`,
		`Answered +50 +50\n`, `Unanswered +0 +0\n`, `Turned away +0 +0\n`,
		`calls a press +\d\.\d+ +1\.000\n`,
		`Peak memory( +[1-9][\d.]+ MiB){2}\n`,
		`duel on rpsbot takes \d Discord calls`,
	} {
		if !regexp.MustCompile(want).MatchString(out) {
			t.Errorf("want %q in:\n%s", want, out)
		}
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("left %v behind (%v)", left, err)
	}
}

func TestLoadNamesEveryBadFlag(t *testing.T) {
	_, err := runLoad(t, "--players=0", "--presses=99999999", "--rounds=101", "--limit=24h", "--other= ")
	for _, flag := range []string{"--players", "--presses", "--rounds", "--limit", "--other"} {
		if err == nil || !strings.Contains(err.Error(), flag) {
			t.Errorf("want %s named in: %v", flag, err)
		}
	}
}
