package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rpsbot/internal/discordsim"
)

const (
	elementMoves = "🔥 Fire, 🧊 Ice, 💧 Water"
	elementRules = "Fire melts Ice\nIce freezes Water\nWater douses Fire"
)

func houseForm(name, moves, rules string) map[string]string {
	return map[string]string{"Name": name, "Moves": moves, "Rules": rules}
}

func (w *world) submitHouseRules(name, moves, rules string) discordsim.Answer {
	w.t.Helper()
	return w.ann.Submit(w.ann.Run("/rps-admin variant add").Modal, houseForm(name, moves, rules))
}

func (w *world) saveHouseRules(name, moves, rules string) {
	w.t.Helper()
	if m := w.submitHouseRules(name, moves, rules).Message; !strings.Contains(m.Content, "Saved") {
		w.t.Fatalf("%s was refused:\n%s", name, m)
	}
}

// everyPair writes a rule for each pair, in which a move beats the next reach
// moves, going round the list.
func everyPair(moves []string, reach int) string {
	var lines []string
	for i, first := range moves {
		for gap, second := range moves[i+1:] {
			if gap < reach {
				lines = append(lines, first+" > "+second)
			} else {
				lines = append(lines, second+" > "+first)
			}
		}
	}
	return strings.Join(lines, "\n")
}

func wantFormText(t *testing.T, m discordsim.Modal, name, moves, rules string) {
	t.Helper()
	var got []string
	for _, input := range m.Inputs() {
		got = append(got, input.Label, input.Value)
	}
	if want := []string{"Name", name, "Moves", moves, "Rules", rules}; !slices.Equal(got, want) {
		t.Errorf("the form holds %q, want %q", got, want)
	}
}

func TestHouseRulesWorkWhereverAVariantIsTaken(t *testing.T) {
	w := newWorld(t)
	wantFormText(t, w.ann.Run("/rps-admin variant add").Modal, "", "", "")
	w.saveHouseRules("Fire and Ice", elementMoves, elementRules)

	for _, command := range []string{"start", "party", "tournament", "rules"} {
		if got := w.ben.Autocomplete("/rps " + command + " variant:fire"); len(got) != 1 || got[0].Name != "Fire and Ice" {
			t.Errorf("/rps %s suggests %v", command, got)
		}
	}
	wantText(t, w.ben.Run("/rps rules variant:FIRE AND ICE").Message, "Fire melts Ice.", "Water douses Fire.")

	w.ben.Run("/rps start variant:fire and ice difficulty:learning")
	for _, typed := range []string{"WATER", "3", "💧"} {
		wantField(t, w.ben.Run("/rps pick move:"+typed).Message, "Ben", "💧 Water")
	}
	wantField(t, w.ben.Run("/rps stats").Message, "Chart key", "A = Water")

	duel := w.ben.Run("/rps start variant:fire and ice rounds:1 opponent:@Cy").Message
	w.cy.Press(duel, "Ice")
	w.ben.Run("/rps pick move:f")
	wantField(t, w.AwaitText(duel, "Winner"), "Result", "Fire melts Ice. Ben wins the round.")

	wantField(t, w.revealedParty("variant:fire and ice rounds:1", "Fire", "Fire", "Water"), "Winner", "Cy")

	bracket := w.bracketOf("variant:fire and ice first_to:1", w.cy, w.dee)
	w.cy.Press(w.boutOf(w.cy), "Water")
	w.dee.Press(w.boutOf(w.dee), "Ice")
	w.wantChampion(bracket, "Dee")
}

func TestHouseRulesStayInTheirServer(t *testing.T) {
	w := newWorld(t)
	w.saveHouseRules("Elements", elementMoves, elementRules)
	for _, c := range []*discordsim.Channel{w.NewServer("Other").NewChannel("other"), w.NewBotDM(w.ann.User)} {
		wantPrivate(t, w.ann.In(c).Run("/rps start variant:elements"), "don't know")
		if got := w.ann.In(c).Autocomplete("/rps start variant:ele"); len(got) > 0 {
			t.Errorf("suggested elsewhere: %v", got)
		}
	}
	wantText(t, w.ben.In(w.Server.NewChannel("second")).Run("/rps start variant:elements").Message, "Fire]")
}

func TestHouseRulesTakeManageServer(t *testing.T) {
	w := newWorld(t)
	w.saveHouseRules("Elements", elementMoves, elementRules)
	w.Server.OpenCommands()
	for _, command := range []string{"add", "edit variant:Elements", "remove variant:Elements"} {
		wantPrivate(t, w.ben.Run("/rps-admin variant "+command), "Manage Server")
	}
	form := w.ann.Run("/rps-admin variant add").Modal
	w.Server.SetAdmin(w.ann.User, false)
	wantPrivate(t, w.ann.Submit(form, houseForm("Late", elementMoves, elementRules)), "Manage Server")
}

func TestHouseRulesAreReadAsPeopleWriteThem(t *testing.T) {
	w := newWorld(t)
	for _, c := range []struct{ name, moves, rules, winner, loser, reason string }{
		{"pasted", "1. Fire\r\n2. Ice\r\n\r\n3. Water\r\n", "- FIRE melts ice.\r\n\r\n• ice freezes water.\r\n3) Water douses Fire.\r\n", "Fire", "Ice", "FIRE melts ice."},
		{"other wording", "Mug, Scissors, Paper", "Mug > Scissors: Scissors fall in Mug\nScissors cut Paper\nPaper covers Mug", "Mug", "Scissors", "Scissors fall in Mug."},
		{"longer names first", "Water, Holy Water, Vampire", "Holy Water blesses Water\nVampire spills Holy Water\nWater stops Vampire", "Holy Water", "Water", "Holy Water blesses Water."},
		{"Кириллица", "Огонь, Лёд, Вода", "огонь плавит лёд\nЛёд > Вода: Лёд сковывает воду\nВода тушит огонь", "Огонь", "Лёд", "огонь плавит лёд."},
		{"猜拳", "石头，剪刀，布", "石头砸剪刀。\n剪刀剪布。\n布包石头。", "布", "石头", "布包石头。"},
	} {
		w.saveHouseRules(c.name, c.moves, c.rules)
		duel := w.ben.Run("/rps start rounds:1 opponent:@Cy variant:" + c.name).Message
		w.ben.Press(duel, c.loser)
		wantField(t, w.cy.Press(duel, c.winner).Message, "Result", c.reason+" Cy wins the round.")
	}
}

func TestRefusedHouseRulesNameEveryProblemAndCanBeFixed(t *testing.T) {
	w := newWorld(t)
	const moves = "🔥 Fire\n:ice_cube: Ice\nWater\nWind"
	const rules = "Fire melts Ice\r\n\r\nIce chills Fire\nWater rusts Iron\n  Wind blows Fire into Water\nWind dries Water"
	refusal := w.submitHouseRules("Elements", moves, rules)
	wantPrivate(t, refusal, "Moves, line 2", "Rules, line 3", "contradicts line 1", "Rules, line 4", "Iron", "Rules, line 5", "missing")
	wantPrivate(t, w.ben.Run("/rps start variant:elements"), "don't know")

	w.start()
	form := w.ann.Press(refusal.Message, "Fix").Modal
	wantFormText(t, form, "Elements", moves, rules)
	wantPrivate(t, w.ann.Submit(form, map[string]string{"Moves": elementMoves, "Rules": elementRules}), "Saved")
	wantText(t, w.ben.Run("/rps start variant:elements").Message, "Water]")
}

func TestAVariantHasThreeToFifteenMoves(t *testing.T) {
	w := newWorld(t)
	wantPrivate(t, w.submitHouseRules("Two", "Fire, Ice", "Fire melts Ice"), "at least 3", "[Fix]")
	sixteen := append(fifteenLongMoves(), "One more")
	wantPrivate(t, w.submitHouseRules("Sixteen", strings.Join(sixteen, ","), "None"), "at most 15", "[Fix]")
}

func TestEditingOrRemovingHouseRulesChangesNoRunningGame(t *testing.T) {
	w := newWorld(t)
	w.saveHouseRules("Elements", elementMoves, elementRules)
	solo := w.ben.Press(w.ben.Run("/rps start variant:elements difficulty:learning").Message, "Fire").Message
	duel := w.ben.Run("/rps start variant:elements opponent:@Cy").Message
	bracket := w.lobbyOf("variant:elements first_to:1", w.ann, w.dee)

	form := w.ann.Run("/rps-admin variant edit variant:elements").Modal
	wantFormText(t, form, "Elements", elementMoves, elementRules)
	five := []string{"Ice", "Fire", "Wind", "Earth", "Water"}
	wantPrivate(t, w.ann.Submit(form, houseForm("Elements", strings.Join(five, ","), everyPair(five, 2))), "Saved", "Ice beats Fire")
	w.start()

	// The computer now meets Ben under both sets of rules.
	fresh := w.ben.In(w.Server.NewChannel("second"))
	wantField(t, fresh.Press(fresh.Run("/rps start variant:elements difficulty:learning").Message, "Water").Message, "Ben", "Water")
	wantField(t, w.ben.Press(solo, "Water").Message, "Ben", "💧 Water")
	w.ben.Press(duel, "Fire")
	duel = w.cy.Press(duel, "Ice").Message
	wantField(t, duel, "Result", "Fire melts Ice. Ben wins the round.")

	wantPrivate(t, w.ann.Run("/rps-admin variant remove variant:elements"), "removed")
	wantPrivate(t, w.dee.Run("/rps start variant:elements"), "don't know")
	wantPrivate(t, w.cy.Press(duel, "Rules"), "Fire melts Ice")
	w.ann.Press(bracket, "Start")
	w.ann.Press(w.boutOf(w.ann), "Ice")
	w.dee.Press(w.boutOf(w.dee), "Fire")
	w.wantChampion(bracket, "Dee")
}

func TestARefusedEditKeepsTheOldRules(t *testing.T) {
	w := newWorld(t)
	w.saveHouseRules("Elements", elementMoves, elementRules)
	form := w.ann.Run("/rps-admin variant edit variant:Elements").Modal
	refusal := w.ann.Submit(form, houseForm("Renamed", elementMoves, "Fire melts Ice")).Message
	wantText(t, w.ben.Run("/rps rules variant:elements").Message, "Water douses Fire")

	w.ann.Submit(w.ann.Press(refusal, "Fix").Modal, map[string]string{"Rules": elementRules})
	if got := w.ann.Autocomplete("/rps-admin variant edit variant:e"); len(got) != 1 || got[0].Name != "Renamed" {
		t.Errorf("the server has %v, want Renamed alone", got)
	}
}

func TestAServerHasAtMost25VariantsAndCannotReplaceABuiltIn(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{"classic", " MUG ", "Spock"} {
		wantPrivate(t, w.submitHouseRules(name, elementMoves, elementRules), "built-in", "[Fix]")
		wantPrivate(t, w.ann.Run("/rps-admin variant edit variant:"+name), "built-in")
		wantPrivate(t, w.ann.Run("/rps-admin variant remove variant:"+name), "built-in")
	}
	for i := range 24 {
		w.saveHouseRules(fmt.Sprint("House ", i), elementMoves, elementRules)
	}
	wantPrivate(t, w.submitHouseRules("HOUSE 3", elementMoves, elementRules), "already has")

	// Several forms race for the last place.
	var forms []discordsim.Modal
	for range 6 {
		forms = append(forms, w.ann.Run("/rps-admin variant add").Modal)
	}
	var sent []*discordsim.Interaction
	for i, form := range forms {
		sent = append(sent, w.Sent(w.ann.User.Submit(form, houseForm(fmt.Sprint("Last ", i), elementMoves, elementRules))))
	}
	saved := 0
	for _, i := range sent {
		if a := w.Answer(i); strings.Contains(a.Message.Content, "Saved") {
			saved++
		} else {
			wantPrivate(t, a, "25", "[Fix]")
		}
	}
	if saved != 1 {
		t.Errorf("the server has %d variants, want 25", 24+saved)
	}
	wantPrivate(t, w.ann.Submit(w.ann.Run("/rps-admin variant edit variant:House 3").Modal, nil), "Saved")
}

func TestRulesSayHowBalancedAVariantIs(t *testing.T) {
	w := newWorld(t)
	wantText(t, w.ben.Run("/rps rules variant:mug").Message, "Not balanced", "Mug is never better than Rock", "Rock 33.3%", "Mug 0%")
	wantText(t, w.ben.Run("/rps rules variant:spock").Message, "Balanced", "Lizard 20%")

	// The game with a well, whose answer is well known.
	w.saveHouseRules("Well", "Rock, Paper, Scissors, Well", "Rock > Scissors\nScissors > Paper\nPaper > Rock\nWell > Rock\nWell > Scissors\nPaper > Well")
	wantText(t, w.ben.Run("/rps rules variant:well").Message,
		"Not balanced", "Rock 0%, Paper 33.3%, Scissors 33.3%, Well 33.3%", "Rock is never better than Well")
}

// fifteenLongMoves has the longest names whose 105 rules fit Discord's 4,000 characters.
func fifteenLongMoves() (moves []string) {
	for letter := 'A'; letter < 'A'+15; letter++ {
		moves = append(moves, "Ancient Dragon "+string(letter)+"x")
	}
	return moves
}

func TestFifteenMovesAtTheSizeLimitsAreShownWholeAndPlay(t *testing.T) {
	w := newWorld(t)
	name, moves := strings.Repeat("Long", 8), fifteenLongMoves()
	var signs []string
	for i, move := range moves {
		signs = append(signs, string('🐀'+rune(i))+" "+move)
	}
	w.saveHouseRules(name, strings.Join(signs, "\n"), everyPair(moves, 7))
	wantFormText(t, w.ann.Run("/rps-admin variant edit variant:"+name).Modal, name, strings.Join(signs, "\n"), everyPair(moves, 7))

	solo := w.ben.Run("/rps start rounds:15 difficulty:learning variant:" + name).Message
	rules := w.ben.Press(solo, "Rules").Message
	wantText(t, rules, append(strings.Split(strings.ReplaceAll(everyPair(moves, 7), ">", "beats"), "\n"), "Balanced")...)
	for i, move := range moves {
		solo = w.ben.Press(solo, move).Message
		wantField(t, solo, "Ben", signs[i])
	}
	wantPrivate(t, w.ben.Press(solo, "Verify"), "Round 15")

	party := w.ann.Run("/rps party rounds:1 variant:" + name).Message
	for i, p := range w.entrants(20, troublesomeName) {
		p.Press(party, moves[i%len(moves)])
	}
	wantText(t, w.ann.Press(party, "Reveal").Message, append(signs, "Standings", "Winner")...)
}

func TestRulesNameEveryOutclassedMoveOfFifteen(t *testing.T) {
	w := newWorld(t)
	moves := fifteenLongMoves()
	w.saveHouseRules("Ladder", strings.Join(moves, ","), everyPair(moves, len(moves)))
	rules := w.ben.Run("/rps rules variant:ladder").Message
	var balance string
	for _, field := range rules.Embed().Fields {
		if strings.HasPrefix(field.Name, "Balance") {
			balance += field.Value + "\n"
		}
	}
	_, outclassed, _ := strings.Cut(balance, "%.")
	for _, move := range moves[1:] {
		if !strings.Contains(outclassed, move) {
			t.Fatalf("%s is not named as never better in:\n%s", move, balance)
		}
	}
}

func TestAFullFormOfMistakesIsRefusedAndKept(t *testing.T) {
	w := newWorld(t)
	moves, rules := strings.Join(fifteenLongMoves(), ","), strings.Repeat("*_~ a |`\n", 444)
	refusal := w.submitHouseRules("Wrong", moves, rules)
	wantPrivate(t, refusal, "Rules, line 1:", " more")
	wantFormText(t, w.ann.Press(refusal.Message, "Fix").Modal, "Wrong", moves, rules)
}

func TestAMoveIsPlayableThoughDiscordRefusesItsEmoji(t *testing.T) {
	w := newWorld(t)
	w.RejectEmoji("🧊")
	w.saveHouseRules("Elements", elementMoves, elementRules)
	wantField(t, w.ben.Press(w.ben.Run("/rps start variant:elements").Message, "Ice").Message, "Ben", "🧊 Ice")
}

func TestNoMoveNameBreaksOutOfVerifysCommand(t *testing.T) {
	for _, program := range []string{"sh", "sha256sum"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("needs " + program)
		}
	}
	w := newWorld(t)
	moves := []string{`a'; touch one; echo 'z`, "b$(touch two)`touch three`", `c\' "$PWD" %s %n!! \`, "d``` | touch four #", "Ёж’s 剪刀 & co"}
	w.saveHouseRules("Awkward", strings.Join(moves, "\n"), everyPair(moves, 2))
	card := w.ben.Run("/rps start variant:awkward rounds:100").Message
	folder, unseen := t.TempDir(), slices.Clone(moves)
	hash := regexp.MustCompile(`[0-9a-f]{64}`)

	// The computer leaves a move out of 100 rounds once in 10^9 runs.
	for len(unseen) > 0 {
		sealed := hash.FindString(card.Embed().Footer.Text)
		card = w.ben.Press(card, moves[0]).Message
		blocks := strings.Split(w.ben.Press(card, "Verify").Message.Embed().Description, "```")
		command := strings.TrimSpace(blocks[len(blocks)-2])

		sh := exec.CommandContext(t.Context(), "sh", "-c", command)
		sh.Dir = folder
		if out, err := sh.CombinedOutput(); err != nil || string(out) != sealed+"  -\n" {
			t.Fatalf("%s\nprinted %q (%v), want %s", command, out, err, sealed)
		}
		unseen = slices.DeleteFunc(unseen, func(move string) bool { return strings.Contains(command, "move="+move[:1]) })
	}
	if made, err := os.ReadDir(folder); err != nil || len(made) > 0 {
		t.Errorf("the commands left %v (%v)", made, err)
	}
}
