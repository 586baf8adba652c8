package demo

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	codeBlock   = regexp.MustCompile("(?s)\n?```(?:[\\w+-]*\n)?(.+?)\n?```\n?")
	lineMarker  = regexp.MustCompile(`^(-#|#{1,3}|>|[-*]|\d+\.) `)
	tag         = regexp.MustCompile(`^<(?:([@#])(\d+)|t:(\d+):R|(/[^:<>]+):\d+)>`)
	messageLink = regexp.MustCompile(`^https://discord\.com/channels/(?:\d+|@me)/\d+/(\d+)$`)
)

// markdown renders Discord's markup. Discord lays text out line by line where
// CommonMark joins lines into paragraphs, so goldmark gets one line at a time.
type markdown struct {
	inline goldmark.Markdown
}

func newMarkdown(names map[string]string) markdown {
	return markdown{goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
			parser.WithInlineParsers(
				util.Prioritized(tags{names}, 1),
				util.Prioritized(parser.NewCodeSpanParser(), 2),
				util.Prioritized(parser.NewLinkParser(), 3),
				util.Prioritized(parser.NewEmphasisParser(), 4),
			),
			parser.WithASTTransformers(util.Prioritized(links{}, 1)),
		)),
		goldmark.WithExtensions(extension.Strikethrough),
	)}
}

func (m markdown) render(source string) template.HTML {
	var out strings.Builder
	done := 0
	for _, at := range codeBlock.FindAllStringSubmatchIndex(source, -1) {
		m.lines(&out, source[done:at[0]])
		fmt.Fprintf(&out, "<pre>%s</pre>", html.EscapeString(source[at[2]:at[3]]))
		done = at[1]
	}
	m.lines(&out, source[done:])
	return template.HTML(out.String())
}

func (m markdown) lines(out *strings.Builder, source string) {
	for line := range strings.Lines(source) {
		marker := lineMarker.FindString(line)
		var inline bytes.Buffer
		_ = m.inline.Convert([]byte(line[len(marker):]), &inline) // a buffer takes every write
		fmt.Fprintf(out, `<div class="line" data-marker="%s">%s</div>`,
			html.EscapeString(strings.TrimSpace(marker)), bytes.TrimSpace(inline.Bytes()))
	}
}

// tags parses mentions and relative times. It also takes & and ! as plain
// text, since Discord has neither entities nor inline images.
type tags struct {
	names map[string]string
}

func (tags) Trigger() []byte { return []byte("<&!") }

func (t tags) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	taken, out := 1, html.EscapeString(string(line[:1]))
	if found := tag.FindStringSubmatch(string(line)); found != nil {
		taken = len(found[0])
		switch sign, id, seconds, command := found[1], found[2], found[3], found[4]; {
		case seconds != "":
			out = `<time data-relative="` + seconds + `" aria-live="off"></time>`
		case command != "":
			out = mention(command)
		default:
			out = mention(sign + cmp.Or(t.names[id], "unknown"))
		}
	}
	block.Advance(taken)
	node := ast.NewString([]byte(out))
	node.SetCode(true) // written as it is
	return node
}

func mention(label string) string {
	return `<span class="mention">` + html.EscapeString(label) + `</span>`
}

// links points a link to a message at that message on the page, and opens any
// other in a new tab.
type links struct{}

func (links) Transform(document *ast.Document, _ text.Reader, _ parser.Context) {
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, ok := node.(*ast.Link); ok && entering {
			if messageLink.Match(link.Destination) {
				link.Destination = messageLink.ReplaceAll(link.Destination, []byte("#message-$1"))
			} else {
				link.SetAttributeString("target", "_blank")
			}
		}
		return ast.WalkContinue, nil
	})
}
