package main

import (
	"fmt"
	"io"
	"runtime"
	"strconv"
	"text/tabwriter"
	"time"

	"rpsbot/internal/bench"
)

const (
	plainName = "plain discordgo"
	unknown   = "-"
)

// comparison is what rpsbench load found.
type comparison struct {
	bench.Load
	columns   []column
	duelCalls int
}

// column is one bot's figures.
type column struct {
	name string
	bench.Result
}

func (c column) cpuPerPress() float64 { return float64(c.CPU.Microseconds()) / float64(c.Presses()) }

func (c comparison) print(out io.Writer) error {
	fmt.Fprintf(out, "%d presses by %d players in %d channels, %d rounds a match, on %s/%s with %d CPUs\n\n",
		c.Presses, c.Players, c.Channels, c.Rounds, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(title string, cell func(column) string) {
		fmt.Fprint(table, title)
		for _, b := range c.columns {
			fmt.Fprint(table, "\t", cell(b))
		}
		fmt.Fprintln(table)
	}
	row("", func(b column) string { return b.name })
	row("Answered", func(b column) string { return strconv.Itoa(b.Answered) })
	row("Unanswered", func(b column) string { return strconv.Itoa(b.Unanswered) })
	row("Turned away", func(b column) string { return strconv.Itoa(b.TurnedAway) })
	row("Deferred first", func(b column) string { return strconv.Itoa(b.Deferred) })
	row("Presses a second", func(b column) string { return fmt.Sprintf("%.0f", float64(b.Presses())/b.Elapsed.Seconds()) })
	row("Discord calls a press", func(b column) string { return fmt.Sprintf("%.3f", float64(b.Calls)/float64(b.Presses())) })
	row("CPU a press", func(b column) string { return fmt.Sprintf("%.0f µs", b.cpuPerPress()) })
	row("CPU against plain", c.cpuRatio)
	row("Peak memory", func(b column) string { return memory(b.Peak) })
	row("Memory half-way", func(b column) string { return memory(b.Halfway) })
	row("Memory at the end", func(b column) string { return memory(b.End) })
	row("Growth in second half", growth)
	row("Time to answer, p50", func(b column) string { return milliseconds(b.Waits.Percentile(50)) })
	row("Time to answer, p99", func(b column) string { return milliseconds(b.Waits.Percentile(99)) })
	if err := table.Flush(); err != nil {
		return err
	}

	fmt.Fprintln(out)
	for _, b := range c.columns {
		if b.Presses() < c.Presses {
			fmt.Fprintf(out, "%s reached --limit after %d presses, so its figures do not compare.\n", b.name, b.Presses())
		}
		if len(b.Mistakes) > 0 {
			fmt.Fprintf(out, "%s sent what Discord refuses, such as: %s\n", b.name, b.Mistakes[0])
		}
	}
	_, err := fmt.Fprintf(out, "A one-round duel on rpsbot takes %d Discord calls.\n"+
		"CPU is the bot's own process, with the starting of matches. Memory is resident.\n"+
		"An unanswered press counts with the time waited for it.\n", c.duelCalls)
	return err
}

func (c comparison) cpuRatio(b column) string {
	for _, plain := range c.columns {
		if plain.name == plainName && plain.CPU > 0 {
			return fmt.Sprintf("%.2f", b.cpuPerPress()/plain.cpuPerPress())
		}
	}
	return unknown
}

func memory(m bench.MiB) string {
	if m == 0 {
		return unknown
	}
	return fmt.Sprintf("%.1f MiB", m)
}

func growth(b column) string {
	if b.Halfway == 0 {
		return unknown
	}
	return fmt.Sprintf("%+.1f%%", 100*(b.End/b.Halfway-1))
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", 1000*d.Seconds()) }
