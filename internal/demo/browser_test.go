package demo_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// visitor is a person at the demo page, in a headless browser.
type visitor struct {
	t   *testing.T
	ctx context.Context
}

func findBrowser(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no chromium, chromium-browser or google-chrome on PATH")
	return ""
}

func visit(t *testing.T, width, height int64) visitor {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findBrowser(t)),
		chromedp.StartTimeout(2 * time.Minute),
		chromedp.WSURLReadTimeout(2 * time.Minute),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // the sandbox refuses root
	})
	url := serve(t)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	v := visitor{t, ctx}
	v.do(chromedp.EmulateViewport(width, height), chromedp.Navigate(url))
	v.become("Ann")
	return v
}

func (v visitor) do(steps ...chromedp.Action[chromedp.Void]) {
	v.t.Helper()
	if err := chromedp.Do(v.ctx, steps...); err != nil {
		v.t.Fatal(err)
	}
}

// until waits for a JavaScript condition, in which $ is querySelector and last
// is the newest message.
func (v visitor) until(format string, args ...any) {
	v.t.Helper()
	condition := fmt.Sprintf(format, args...)
	script := `(($) => ((last) => Boolean(` + condition + `))($('.message:last-child')))((s) => document.querySelector(s))`
	if err := chromedp.Do(v.ctx, chromedp.Poll[chromedp.Void](script, chromedp.WithPollingInterval(20*time.Millisecond))); err != nil {
		page, _ := chromedp.Run(v.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		v.t.Fatalf("%s: %v; the page says:\n%s", condition, err, page)
	}
}

func (v visitor) reads(selector, text string) {
	v.t.Helper()
	v.until(`[...document.querySelectorAll(%q)].some((e) => e.innerText.includes(%q))`, selector, text)
}

func (v visitor) keys(keys string) {
	v.t.Helper()
	v.do(chromedp.KeyEvent(keys))
}

func (v visitor) run(command string) {
	v.t.Helper()
	v.do(chromedp.Focus("#box"), chromedp.KeyEvent(command+kb.Enter))
}

// click presses the last button with that text.
func (v visitor) click(text string) {
	v.t.Helper()
	v.reads("button", text)
	v.do(chromedp.Click(fmt.Sprintf(`(//button[contains(., %q)])[last()]`, text)))
}

func (v visitor) become(name string) {
	v.t.Helper()
	v.do(chromedp.Click(fmt.Sprintf(`//label[input[@value=%q]]`, name)))
	v.until(`$('#messages').dataset.viewer === %q`, name)
}

func TestSoloMatchByKeyboard(t *testing.T) {
	v := visit(t, 1100, 800)
	v.do(chromedp.Focus("#box"))
	for _, step := range []struct{ typed, offered, box string }{
		{"/rps star", "/rps start", "/rps start "},
		{"va", "variant", "/rps start variant:"},
		{"mu", "mug", "/rps start variant:mug "}, // from the bot's autocomplete
	} {
		v.keys(step.typed)
		v.until(`$('#suggestions').children.length === 1 && $('#suggestions').innerText.includes(%q)`, step.offered)
		v.keys(kb.ArrowDown + kb.Tab)
		v.until(`$('#box').value.toLowerCase() === %q`, step.box)
	}
	v.keys("rounds:3" + kb.Enter)

	v.reads(".embed h3", "Mug · Round 1 of 3")
	v.do(chromedp.Focus(`//button[contains(., "Rock")]`))
	for _, next := range []string{"Round 2 of 3", "Round 3 of 3", "Winner"} {
		v.keys(kb.Enter) // the button keeps the focus as its card is redrawn
		v.reads(".embed", next)
	}
	v.reads(".message button", "Play again")
	v.until(`$('#messages').children.length === 1`)

	v.run("/rps start rounds:0")
	v.reads("#problem", "rounds is at least 1")
	v.until(`$('#box').value === '/rps start rounds:0'`)
}

func TestDuelOnAPhone(t *testing.T) {
	v := visit(t, 360, 700)
	v.run("/rps start opponent:@Ben rounds:1")
	v.reads(".message .mention", "@Ben")
	v.until(`!$('.pinged') && /^in \d+ minutes$/.test($('[data-relative]')?.innerText)`)
	v.run("/rps pick move:paper")
	v.reads(".private", "Only you can see this")

	v.become("Ben")
	v.until(`$('.pinged') && !$('.private')`)
	v.run("/rps score")
	v.until(`last.querySelector('a')?.hash === '#' + $('.pinged').id`)
	v.do(chromedp.Click(".message:last-child a"))
	v.until(`$('.pinged:target')`)
	v.click("Rock")
	v.reads(".embed", "Paper covers Rock")
	v.until(`[...document.querySelectorAll('dt')].find((e) => e.innerText === 'Winner').nextSibling.innerText.includes('Ann')`)

	v.run("/rps stats")
	v.until(`last.querySelector('img')?.naturalWidth > 0`)
	v.until(`document.documentElement.scrollWidth <= 360 && $('main').scrollWidth <= 360`)
}

func TestModalKeepsTextAsText(t *testing.T) {
	const name = `<img src=x>"&amp;`
	v := visit(t, 1100, 800)
	v.run("/rps-admin variant add")
	v.click("Cancel")
	v.until(`!$('dialog[open]') && getSelection().anchorNode === $('#composer')`)
	v.keys("/rps-admin variant add" + kb.Enter)
	v.until(`document.activeElement.name === 'Name'`)
	v.keys(name + kb.Tab + "Fire, Ice, Water" + kb.Tab + "Fire melts Ice")
	v.click("Submit")

	v.click("Fix")
	v.until(`$('dialog[open] input')?.value === %q && $('[name=Rules]').value === 'Fire melts Ice'`, name)
	v.do(chromedp.Focus(`[name=Rules]`))
	v.keys(kb.End + kb.Enter + "Ice freezes Water" + kb.Enter + "Water douses Fire")
	v.click("Submit")
	v.reads(".embed h3", name[1:]) // the bot puts an invisible space after the <
	v.until(`!$('dialog[open]') && !$('.message img')`)

	v.become("Ben")
	v.run("/rps-admin variant add")
	v.reads("#problem", "not a command that Ben can use")
}
