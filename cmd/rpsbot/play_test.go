package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestPlay(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/play", RequireExplicitExec: true})
}
