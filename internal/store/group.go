package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
)

// groupWriter is SQLite's only writer. Writes that arrive during one commit
// share the next, so a slow disk costs each of them a wait but not a sync.
type groupWriter struct {
	db   *sql.DB
	conn *sql.Conn
	run  *prepared

	// queue has no buffer: a write is either still its caller's to withdraw,
	// or taken and certain to be answered.
	queue   chan *pending
	closing <-chan struct{}
	stop    context.CancelFunc
	serving sync.WaitGroup
}

// pending is a write whose caller is waiting.
type pending struct {
	change func(*Tx) error
	done   chan error
}

// panicked carries a panic to the goroutine that called Write.
type panicked struct {
	value any
	stack []byte
}

func (p *panicked) Error() string { return fmt.Sprintf("%v\n\n%s", p.value, p.stack) }

// newGroupWriter takes over db, and closes it on failure.
func newGroupWriter(ctx context.Context, db *sql.DB) (*groupWriter, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	ctx = context.WithoutCancel(ctx)
	life, stop := context.WithCancel(ctx)
	w := &groupWriter{
		db: db, conn: conn, run: &prepared{prepare: conn.PrepareContext},
		queue: make(chan *pending), closing: life.Done(), stop: stop,
	}
	w.serving.Go(func() { w.serve(ctx) })
	return w, nil
}

func (w *groupWriter) write(ctx context.Context, change func(*Tx) error) error {
	p := &pending{change: change, done: make(chan error, 1)}
	select {
	case w.queue <- p:
	case <-ctx.Done():
		return classify(ctx.Err())
	case <-w.closing:
		return classify(sql.ErrConnDone)
	}
	err := <-p.done
	if p, ok := errors.AsType[*panicked](err); ok {
		panic(p)
	}
	return err
}

func (w *groupWriter) close() error {
	w.stop()
	w.serving.Wait()
	_ = w.conn.Close() // fails only if closed before
	return w.db.Close()
}

func (w *groupWriter) serve(ctx context.Context) {
	for {
		select {
		case first := <-w.queue:
			w.commit(ctx, w.gather(first))
		case <-w.closing:
			return
		}
	}
}

// gather returns first and every write that is waiting behind it.
func (w *groupWriter) gather(first *pending) []*pending {
	group := []*pending{first}
	for {
		select {
		case next := <-w.queue:
			group = append(group, next)
		default:
			return group
		}
	}
}

// commit answers every write of the group. When one fails, those before it are
// run again without it, which spares all the others a savepoint. It is then
// run again too, so that its failure never rests on a change that was undone.
func (w *groupWriter) commit(ctx context.Context, group []*pending) {
	for len(group) > 0 {
		culprit, err := w.attempt(ctx, group)
		switch culprit {
		case nobody:
			for _, p := range group {
				p.done <- err
			}
			return
		case 0:
			group[0].done <- err
			group = group[1:]
		default:
			w.commit(ctx, group[:culprit])
			group = group[culprit:]
		}
	}
}

// nobody is the culprit when a group succeeds or fails as a whole.
const nobody = -1

// attempt runs the group in one transaction, and says which write stopped it.
func (w *groupWriter) attempt(ctx context.Context, group []*pending) (culprit int, err error) {
	defer func() {
		if err != nil {
			_, _ = w.run.ExecContext(ctx, "ROLLBACK") // fails if SQLite has done so itself
		}
	}()
	if _, err := w.run.ExecContext(ctx, "BEGIN IMMEDIATE"); err != nil {
		return nobody, classify(err)
	}
	for i, p := range group {
		if err := p.apply(ctx, w.run); err != nil {
			return i, err
		}
	}
	_, err = w.run.ExecContext(ctx, "COMMIT")
	return nobody, classifyCommit(err)
}

func (p *pending) apply(ctx context.Context, db runner) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &panicked{value: value, stack: debug.Stack()}
		}
	}()
	return apply(ctx, db, p.change)
}
