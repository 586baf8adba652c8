package demo

import (
	"strings"
	"testing"
)

func TestMarkdown(t *testing.T) {
	render := newMarkdown(map[string]string{"1": "<Ann>", "2": "games"}).render
	plain := strings.NewReplacer(`<div class="line" data-marker="">`, "", `<div class="line" data-marker=`, "", "</div>", "|", "<p>", "", "</p>", "")
	for source, want := range map[string]string{
		"one\n\ntwo":                                 "one||two|",
		"**bold** `a*b*` ~~out~~":                    "<strong>bold</strong> <code>a*b*</code> <del>out</del>|",
		`\*\*not\*\* \[a\](b) \<@1>`:                 "**not** [a](b) &lt;@1&gt;|",
		"-# small\n1. first\nafter":                  `"-#">small|"1.">first|after|`,
		"run\n```sh\na <b> **c**\n```\nok":           "run|<pre>a &lt;b&gt; **c**</pre>ok|",
		"<@1> <#2> <@3>":                             `<span class="mention">@&lt;Ann&gt;</span> <span class="mention">#games</span> <span class="mention">@unknown</span>|`,
		"</rps start:9>":                             `<span class="mention">/rps start</span>|`,
		"<t:60:R>":                                   `<time data-relative="60" aria-live="off"></time>|`,
		"[card](https://discord.com/channels/1/2/3)": `<a href="#message-3">card</a>|`,
		"[site](https://example.test)":               `<a href="https://example.test" target="_blank">site</a>|`,

		"<script>alert(1)</script>":    "&lt;script&gt;alert(1)&lt;/script&gt;|",
		"&lt; &#60;":                   "&amp;lt; &amp;#60;|",
		"[x](javascript:alert(1))":     `<a href="" target="_blank">x</a>|`,
		"![x](https://example.test/p)": `!<a href="https://example.test/p" target="_blank">x</a>|`,
	} {
		if got := plain.Replace(string(render(source))); got != want {
			t.Errorf("%q\n got %s\nwant %s", source, got, want)
		}
	}
}
