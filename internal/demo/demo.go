// Package demo serves a page that looks and works like a Discord channel, over
// a discordsim with the real bot connected. Beyond its example commands it
// knows nothing of the game.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"rpsbot/internal/discordsim"
)

const loopback = "127.0.0.1"

// Serve starts a simulated Discord, calls runBot with its token and API URL,
// and serves the page on addr, whose host is 127.0.0.1 if left out. It prints
// the page's URL to out once the bot is ready. runBot must block until its
// context ends. Serve returns after it: nil if ctx ended, or else why it stopped.
func Serve(ctx context.Context, addr string, out io.Writer, runBot func(ctx context.Context, token, apiURL string) error) error {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return fmt.Errorf("%q is not an address such as 127.0.0.1:8080", addr)
	}
	host = cmp.Or(host, loopback)
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return fmt.Errorf("cannot serve the demo page; choose another address with --addr: %w", err)
	}
	defer listener.Close()

	sim, err := discordsim.Start(discordsim.Options{})
	if err != nil {
		return err
	}
	defer sim.Close()
	server := &http.Server{Handler: guard(host, newChat(sim).routes()), ReadHeaderTimeout: 10 * time.Second}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := runBot(ctx, sim.Token, sim.APIURL); err != nil || ctx.Err() != nil {
			return err
		}
		return errors.New("the demo's bot stopped by itself")
	})
	group.Go(func() error {
		if sim.WaitReady(ctx) == nil {
			defer context.AfterFunc(ctx, func() { _ = server.Close() })()
			fmt.Fprintf(out, "The demo is at %s\nIt is a local simulation: nothing reaches Discord, and nothing is kept. Ctrl+C stops it.\n", pageURL(listener))
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

func pageURL(listener net.Listener) string {
	at := listener.Addr().(*net.TCPAddr)
	host := at.IP.String()
	if at.IP.IsUnspecified() {
		host = loopback
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(at.Port)) + "/"
}
