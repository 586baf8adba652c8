package bot

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const probeTimeout = 2 * time.Second

// outcome is what became of an interaction. docs/operations.md explains each.
type outcome string

const (
	answered     outcome = "answered"
	answeredLate outcome = "deferred"
	fault        outcome = "fault"
	busy         outcome = "busy"
	dropped      outcome = "dropped"
	duplicate    outcome = "duplicate"
	undelivered  outcome = "undelivered"
)

func kindName(kind discordgo.InteractionType) string {
	switch kind {
	case discordgo.InteractionApplicationCommand:
		return "command"
	case discordgo.InteractionMessageComponent:
		return "button"
	case discordgo.InteractionApplicationCommandAutocomplete:
		return "autocomplete"
	case discordgo.InteractionModalSubmit:
		return "form"
	default:
		return "other"
	}
}

// monitor serves /healthz and /metrics.
type monitor struct {
	db                Database
	shards, connected atomic.Int64

	registry     *prometheus.Registry
	interactions *prometheus.CounterVec
	answerTime   prometheus.Histogram
	errors       *prometheus.CounterVec
	reconnects   prometheus.Counter
}

func newMonitor(h Handlers, db Database, gate *gate) *monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	m := &monitor{
		db:       db,
		registry: registry,
		interactions: add.NewCounterVec(prometheus.CounterOpts{
			Name: "rpsbot_interactions_total", Help: "Interactions received.",
		}, []string{"kind", "outcome"}),
		answerTime: add.NewHistogram(prometheus.HistogramOpts{
			Name: "rpsbot_answer_seconds", Help: "Time from receiving an interaction until Discord accepts the first response.",
			Buckets: []float64{.005, .025, .1, .25, .5, 1, 1.5, 2, 3},
		}),
		errors: add.NewCounterVec(prometheus.CounterOpts{
			Name: "rpsbot_discord_errors_total", Help: "Failed requests to Discord, retries included.",
		}, []string{"status"}),
		reconnects: add.NewCounter(prometheus.CounterOpts{
			Name: "rpsbot_reconnects_total", Help: "Gateway connections lost or refused.",
		}),
	}
	m.errors.WithLabelValues("network")

	gauge := func(name, help string, read func() float64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read)
	}
	gauge("rpsbot_shards", "Shards that this process runs.", func() float64 { return float64(m.shards.Load()) })
	gauge("rpsbot_shards_connected", "Shards that are connected.", func() float64 { return float64(m.connected.Load()) })
	gauge("rpsbot_interactions_in_flight", "Interactions being answered.", func() float64 { return float64(gate.load()) })
	gauge("rpsbot_open_matches", "Unfinished matches in the database; NaN if it does not respond.", func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
		defer cancel()
		open, err := h.Running(ctx)
		if err != nil {
			return math.NaN()
		}
		return float64(open)
	})
	return m
}

func (m *monitor) count(kind discordgo.InteractionType, result outcome) {
	m.interactions.WithLabelValues(kindName(kind), string(result)).Inc()
}

// countError counts a failed request; status is 0 if there was no response.
func (m *monitor) countError(status int) {
	label := "network"
	if status != 0 {
		label = strconv.Itoa(status)
	}
	m.errors.WithLabelValues(label).Inc()
}

// listen serves on addr until stop is called.
func (m *monitor) listen(addr string, log *slog.Logger) (stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve on HTTP_ADDR (%w): choose a free address, such as 127.0.0.1:8080", err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", m.health)
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true}))
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // returns only once closed
	log.Info("serving /healthz and /metrics", "address", listener.Addr().String())
	return func() { _ = server.Close() }, nil
}

func (m *monitor) health(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), probeTimeout)
	defer cancel()
	switch shards, connected := m.shards.Load(), m.connected.Load(); {
	case shards == 0:
		http.Error(w, "waiting for Discord", http.StatusServiceUnavailable)
	case connected < shards:
		http.Error(w, fmt.Sprintf("%d of %d shards connected", connected, shards), http.StatusServiceUnavailable)
	case m.db.Ping(ctx) != nil:
		http.Error(w, "the database does not respond", http.StatusServiceUnavailable)
	default:
		_, _ = fmt.Fprintln(w, "ok")
	}
}
