package terminal

import (
	"bufio"
	"fmt"
	"io"
)

// console puts questions to the player. A failed write surfaces at the next
// flush, so saying something needs no error check.
type console struct {
	in  *bufio.Reader
	out *bufio.Writer
}

func newConsole(in io.Reader, out io.Writer) console {
	return console{in: bufio.NewReader(in), out: bufio.NewWriter(out)}
}

func (c console) say(format string, args ...any) {
	fmt.Fprintf(c.out, format+"\n", args...)
}

// ask returns the next line, or io.EOF at the end of input. It keeps only the
// start of a line that is far too long to be an answer.
func (c console) ask(prompt string) (string, error) {
	fmt.Fprint(c.out, prompt, " ")
	if err := c.out.Flush(); err != nil {
		return "", err
	}
	// Piped input is not echoed, so nothing else would end the prompt's line.
	defer c.say("")

	line, more, err := c.in.ReadLine()
	answer := string(line)
	for more && err == nil {
		_, more, err = c.in.ReadLine()
	}
	return answer, err
}
