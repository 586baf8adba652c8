package commands

import (
	"os"
	"regexp"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"
)

// usages spells out each subcommand under path as the manual does.
func usages(path string, options []*option) (all []string) {
	usage := path
	for _, o := range options {
		switch {
		case o.Type <= discordgo.ApplicationCommandOptionSubCommandGroup:
			all = append(all, usages(path+" "+o.Name, o.Options)...)
		case o.Required:
			usage += " " + o.Name
		default:
			usage += " [" + o.Name + "]"
		}
	}
	if all == nil {
		return []string{usage}
	}
	return all
}

func TestManualListsTheRegisteredCommands(t *testing.T) {
	manual, err := os.ReadFile("../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	var documented, registered []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(/[^`]+)` \\|").FindAllStringSubmatch(string(manual), -1) {
		documented = append(documented, row[1])
	}
	for _, command := range Definitions() {
		registered = append(registered, usages("/"+command.Name, command.Options)...)
	}
	if diff := cmp.Diff(registered, documented); diff != "" {
		t.Errorf("docs/commands.md is out of step (-registered +documented):\n%s", diff)
	}
}
