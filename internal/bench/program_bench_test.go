package bench

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"rpsbot/engine"
	"rpsbot/internal/store/storetest"
)

var unfinished = flag.Int("unfinished", 100_000, "the number of unfinished solo games to start up with")

// program is the built rpsbot, in a folder with no .env.
type program string

func buildProgram(b *testing.B) program {
	path, err := Build(b.Context(), "rpsbot/cmd/rpsbot", b.TempDir())
	check(b, err)
	return program(path)
}

func (p program) folder() string { return filepath.Dir(string(p)) }

func (p program) command(b *testing.B, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.Context(), string(p), args...)
	cmd.Dir, cmd.Env = p.folder(), []string{"TMPDIR=" + p.folder()}
	return cmd
}

// finish runs cmd, and fails unless it prints want.
func finish(b *testing.B, cmd *exec.Cmd, want string) {
	if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), want) {
		b.Fatalf("want %q, got %v and:\n%s", want, err, output)
	}
}

// BenchmarkStartUp times the program from its launch to its first answer. Its
// memory is read a little later, once the first housekeeping is done.
func BenchmarkStartUp(b *testing.B) {
	p := buildProgram(b)
	for _, games := range []int{0, *unfinished} {
		b.Run(fmt.Sprint("unfinished=", games), func(b *testing.B) {
			sim := startSim(b)
			file, large := seed(b, sim, 0, games)
			eachEngine(b, file, func(b *testing.B, database string) {
				rpsbot := Bot{Command: []string{string(p)}, Folder: p.folder(), Env: []string{"DATABASE_URL=" + database}}
				w := &world{tb: b, sim: sim, channel: large.channels[0]}
				var waits Durations
				var most MiB
				for b.Loop() {
					awaitGone(b, sim)
					execute(b, database, `DELETE FROM identifies`) // or it waits five seconds for its turn
					launched := time.Now()
					bot, err := rpsbot.start(b.Context(), sim)
					check(b, err)
					w.run(large.members[0], "/rps score")
					waits = append(waits, time.Since(launched))
					w.want("Score in this channel")
					check(b, settle(bot.life))
					memory, err := bot.resident()
					check(b, err)
					most = max(most, memory)
					bot.stop()
				}
				report(b, waits)
				b.ReportMetric(float64(most), "resident-MiB")
			})
		})
	}
}

// BenchmarkCopies times backup and copy-db, with the checks that they make.
func BenchmarkCopies(b *testing.B) {
	p := buildProgram(b)
	eachSize(b, func(b *testing.B, matches int) {
		file, _ := seed(b, startSim(b), matches, matches/100)
		info, err := os.Stat(file)
		check(b, err)
		b.Run("backup", func(b *testing.B) {
			for b.Loop() {
				cmd := p.command(b, "backup", filepath.Join(b.TempDir(), "backup.db"))
				cmd.Env = append(cmd.Env, "DATABASE_URL="+file)
				finish(b, cmd, "Saved and checked")
			}
			b.ReportMetric(float64(info.Size())/(1<<20), "file-MiB")
		})
		b.Run("copy-db", func(b *testing.B) {
			for b.Loop() {
				finish(b, p.command(b, "copy-db", file, storetest.Postgres(b)), "Copied and checked")
			}
		})
	})
}

// BenchmarkTerminal times the program from its launch to the end of a match.
func BenchmarkTerminal(b *testing.B) {
	p := buildProgram(b)
	for _, difficulty := range []string{"random", "learning"} {
		for _, rounds := range []int{1, engine.MaxRounds} {
			b.Run(fmt.Sprintf("%s/rounds=%d", difficulty, rounds), func(b *testing.B) {
				typed := "n\n" // no instructions
				for round := range rounds {
					typed += moves[round*round/7%len(moves)] + "\n"
				}
				for b.Loop() {
					cmd := p.command(b, "play", "--variant=spock", "--difficulty", difficulty, "--rounds", fmt.Sprint(rounds))
					cmd.Stdin = strings.NewReader(typed)
					finish(b, cmd, "Play again?")
				}
			})
		}
	}
}

// BenchmarkDemo times the server behind the demo page, without a browser.
func BenchmarkDemo(b *testing.B) {
	p := buildProgram(b)
	b.Run("launch", func(b *testing.B) {
		for b.Loop() {
			_, stop := p.demo(b)
			stop()
		}
	})
	page, stop := p.demo(b)
	defer stop()
	post := func(b *testing.B, route, text string) {
		response, err := http.PostForm(page+"members/Ann/"+route, url.Values{"text": {text}})
		firstLine(b, response, err)
	}
	get := func(b *testing.B, route string) {
		response, err := http.Get(page + route)
		firstLine(b, response, err)
	}
	for range 200 { // all that the page shows
		post(b, "run", "/rps start")
	}
	for _, request := range []struct {
		name string
		send func(*testing.B)
	}{
		{"page", func(b *testing.B) { get(b, "") }},
		{"full-channel", func(b *testing.B) { get(b, "members/Ann/messages") }},
		{"suggest", func(b *testing.B) { post(b, "suggest", "/rps start variant:m") }},
		{"command", func(b *testing.B) { post(b, "run", "/rps start") }},
	} {
		b.Run(request.name, func(b *testing.B) {
			var waits Durations
			for b.Loop() {
				sent := time.Now()
				request.send(b)
				waits = append(waits, time.Since(sent))
			}
			report(b, waits)
		})
	}
}

func (p program) demo(b *testing.B) (page string, stop func()) {
	cmd := p.command(b, "demo")
	printed, err := cmd.StdoutPipe()
	check(b, err)
	check(b, cmd.Start())
	line, err := bufio.NewReader(printed).ReadString('\n')
	check(b, err)
	return regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line), func() {
		check(b, cmd.Process.Kill())
		_ = cmd.Wait() // reports the kill
	}
}

// firstLine reads no further, since a stream's first event has the whole channel.
func firstLine(b *testing.B, response *http.Response, err error) {
	check(b, err)
	defer response.Body.Close()
	line, err := bufio.NewReader(response.Body).ReadString('\n')
	if response.StatusCode != http.StatusOK || err != nil && err != io.EOF {
		b.Fatalf("%s, %v: %s", response.Status, err, line)
	}
}
