package bot

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
)

var errPanic = errors.New("panic")

// protect turns a panic into an error.
func protect(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", errPanic, cause, debug.Stack())
		}
	}()
	return f()
}

// call runs a handler as work in flight, which a stop lets finish.
func (b *bot) call(handler func(context.Context) error) error {
	return b.callWithin(b.handling, handler)
}

// callWithin runs a handler under the time limit, and survives its panic.
func (b *bot) callWithin(ctx context.Context, handler func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, b.limits.handle)
	defer cancel()
	return protect(func() error { return handler(ctx) })
}
