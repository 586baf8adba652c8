package bench

import (
	"context"
	"encoding/json"
	"flag"
	"io"
	"log"
	"os"
	"os/exec"
	"testing"

	"github.com/shirou/gopsutil/v4/process"

	"rpsbot/internal/discordsim"
	"rpsbot/internal/store/storetest"
)

var (
	players  = flag.Int("players", 100, "how many press at once in BenchmarkLoad")
	rounds   = flag.Int("rounds", 10, "the rounds of a match in BenchmarkLoad")
	channels = flag.Int("channels", 20, "the channels of BenchmarkLoad")
)

// driverVariable makes the test binary the driver of the Workload that it holds.
const driverVariable = "RPSBENCH_DRIVE"

func TestMain(m *testing.M) {
	if workload := os.Getenv(driverVariable); workload != "" {
		if err := drive(workload, json.NewEncoder(os.Stdout)); err != nil {
			log.Fatal(err)
		}
		return
	}
	m.Run()
}

type address struct{ Token, APIURL string }

// drive reports where its Sim is, then that the bot is ready, then the Tally.
// It stops when its input is closed.
func drive(workload string, parent *json.Encoder) error {
	ctx, orphaned := context.WithCancel(context.Background())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		orphaned()
	}()
	var w Workload
	if err := json.Unmarshal([]byte(workload), &w); err != nil {
		return err
	}
	sim, err := discordsim.Start(discordsim.Options{})
	if err != nil {
		return err
	}
	defer sim.Close()
	c := w.gather(sim)
	_ = parent.Encode(address{sim.Token, sim.APIURL}) // a parent that has gone ends ctx
	if err := sim.WaitReady(ctx); err != nil {
		return err
	}
	_ = parent.Encode(true)
	if err := c.play(ctx); err != nil {
		return err
	}
	_ = parent.Encode(c.tally)
	<-ctx.Done()
	return nil
}

// BenchmarkLoad is the workload of rpsbench load, a press an operation. The
// players and their Discord are in a child process, so -cpuprofile and
// -memprofile see the bot alone.
func BenchmarkLoad(b *testing.B) {
	workload, err := json.Marshal(Workload{Players: *players, Presses: b.N, Rounds: *rounds, Channels: *channels})
	check(b, err)
	self, err := os.Executable()
	check(b, err)
	driver := exec.CommandContext(b.Context(), self)
	driver.Env, driver.Stderr = append(os.Environ(), driverVariable+"="+string(workload)), os.Stderr
	hold, err := driver.StdinPipe()
	check(b, err)
	output, err := driver.StdoutPipe()
	check(b, err)
	check(b, driver.Start())
	reports := json.NewDecoder(output)

	var sim address
	check(b, reports.Decode(&sim))
	stop := serve(b, sim.Token, sim.APIURL, storetest.Open(b))
	check(b, reports.Decode(new(bool)))
	own := &process.Process{Pid: int32(os.Getpid())}
	before, err := cpu(own)
	check(b, err)
	b.ReportAllocs()
	b.ResetTimer()
	var tally Tally
	check(b, reports.Decode(&tally))
	b.StopTimer()
	after, err := cpu(own)
	check(b, err)

	b.ReportMetric(float64((after-before).Microseconds())/float64(b.N), "cpu-µs/op")
	b.ReportMetric(1000*tally.Waits.Percentile(99).Seconds(), "p99-ms")
	b.ReportMetric(float64(tally.Unanswered), "unanswered")
	b.ReportMetric(float64(tally.TurnedAway), "turned-away")
	stop()
	check(b, hold.Close())
	check(b, driver.Wait())
}
