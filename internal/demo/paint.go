package demo

import (
	"encoding/base64"
	"html/template"
	"strings"

	"rpsbot/internal/discordsim"
)

// painter turns the page, messages and modals into HTML.
type painter struct {
	templates *template.Template
}

// newPainter takes the names of users and channels, by id.
func newPainter(names map[string]string) *painter {
	return &painter{template.Must(template.New("").Funcs(template.FuncMap{
		"markdown": newMarkdown(names).render,
		"name":     func(id string) string { return names[id] },
	}).ParseFS(web, "web/*.html"))}
}

func (p *painter) paint(name string, data any) (string, error) {
	var html strings.Builder
	err := p.templates.ExecuteTemplate(&html, name, data)
	return html.String(), err
}

// seenMessage is a message as one member sees it.
type seenMessage struct {
	discordsim.Message
	PingsViewer bool
}

// Picture returns the uploaded picture that e shows, or "". It travels inside
// the message, so a private one has no address that another member could open.
func (m seenMessage) Picture(e discordsim.Embed) template.URL {
	for _, a := range m.Attachments {
		if a.URL == e.Image.URL {
			return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(a.Data))
		}
	}
	return ""
}
