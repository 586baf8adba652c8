package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rpsbot/engine"
)

const (
	elementMoves = "🔥 Fire, 🧊 Ice, 💧 Water"
	elementRules = "Fire melts Ice\nIce freezes Water\nWater douses Fire"
)

func houseRules(moves, rules string) engine.Draft {
	return engine.Draft{Name: "Elements", Moves: moves, Rules: rules}
}

func parsed(t testing.TB, d engine.Draft) *engine.Variant {
	t.Helper()
	v, err := engine.ParseVariant(d)
	if err != nil {
		t.Fatalf("%+q was refused:\n%v", d, err)
	}
	return v
}

// ladder has each move beat all those after it.
func ladder(names ...string) engine.Draft {
	var rules strings.Builder
	for i, winner := range names {
		for _, loser := range names[i+1:] {
			fmt.Fprintf(&rules, "%s > %s\n", winner, loser)
		}
	}
	return houseRules(strings.Join(names, "\n"), rules.String())
}

// Each of these means just what elementMoves and elementRules do.
var (
	untidyMoves = []string{
		"🔥 Fire\r\n🧊 Ice\r\n\r\n💧 Water\r\n",
		"🔥 Fire\r🧊 Ice\u2028💧 Water",
		"Fire 🔥,Ice🧊 , 💧Water,",
		"🔥\ufe0f Fire，🧊\u00a0Ice、💧\u3000Water。",
		"\ufeff🔥 Fire\u200b, \u200e🧊 Ice, 💧 Wa\u00adter",
		"🔥 Fire; 🧊 Ice; 💧 Water",
		"🔥 Fire, 🧊 Ice, and 💧 Water.",
		"🔥 Fire, 🧊 Ice or 💧 Water",
		"- 🔥 Fire\n* 🧊 Ice\n•\t💧 Water",
		"▪\ufe0f 🔥 Fire\n*🧊 Ice\n– 💧 Water",
		"1. 🔥 Fire\n2) 🧊 Ice\n(3) 💧 Water",
		"1.🔥 Fire, 2.🧊 Ice, 3.💧 Water",
		"1 🔥 Fire, 2 🧊 Ice, 3 💧 Water",
		"１、🔥 Fire\n② 🧊 Ice\nc) 💧 Water",
		"Fire (🔥)\n🧊 - Ice\nWater: 💧",
		"```\n🔥 Fire,\n🧊 Ice,\n💧 Water\n```",
	}
	untidyRules = []string{
		"\r\nFire melts Ice.\r\n\r\nIce freezes Water.\r\n  \r\nWater douses Fire.\r\n",
		"\ufeff  Fire\u00a0melts  Ice \n\tIce freezes\u202fWater\u200b\nWater douses Fire,",
		"- Fire melts Ice\n* Ice freezes Water\n• Water douses Fire",
		"-Fire melts Ice\n*Ice freezes Water\n> Water douses Fire",
		"1. Fire melts Ice\n2)Ice freezes Water\n- 3. Water douses Fire",
		"1 Fire melts Ice\n\n2 Ice freezes Water\n3 - Water douses Fire",
		"1\ufe0f\u20e3 Fire melts Ice\n#2 Ice freezes Water\n→ Water douses Fire",
		"Fire melts Ice. Ice freezes Water. Water douses Fire.",
		"1. Fire melts Ice. 2. Ice freezes Water. 3. Water douses Fire.",
		"Fire melts Ice, Ice freezes Water; Water douses Fire",
		"Fire melts Ice, Ice freezes Water, and Water douses Fire.",
		"Fire melts Ice\n---\nIce freezes Water\nWater douses Fire\nFire beats Ice",
		"Fire > Ice: Fire melts Ice\nice>water：Ice freezes Water.\nFire < Water: Water douses Fire",
		"Fire -> Ice: Fire melts Ice\n🧊 Ice ＞ 💧 Water - Ice freezes Water\nWater → Fire: Water douses Fire",
		"Fire > Ice: Fire melts Ice. Ice > Water: Ice freezes Water. Water > Fire: Water douses Fire.",
	}
)

func TestHouseRulesAsPeopleTypeThem(t *testing.T) {
	want := &engine.Variant{
		Name:  "Elements",
		Moves: []engine.Sign{{Name: "Fire", Emoji: "🔥"}, {Name: "Ice", Emoji: "🧊"}, {Name: "Water", Emoji: "💧"}},
		Rules: []engine.Rule{
			{Winner: 0, Loser: 1, Reason: "Fire melts Ice."},
			{Winner: 1, Loser: 2, Reason: "Ice freezes Water."},
			{Winner: 2, Loser: 0, Reason: "Water douses Fire."},
		},
	}
	drafts := []engine.Draft{{Name: "\ufeff Elements\u00a0", Moves: elementMoves, Rules: elementRules}}
	for _, moves := range untidyMoves {
		drafts = append(drafts, houseRules(moves, elementRules))
	}
	for _, rules := range untidyRules {
		drafts = append(drafts, houseRules(elementMoves, rules))
	}
	for _, d := range drafts {
		got, err := engine.ParseVariant(d)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: %v\n%s", d, err, diff)
		}
	}
}

// In each of these the first move beats the second, for the reason given.
var wordings = []struct{ name, first, second, third, rule, reason string }{
	{"any case", "Fire", "Ice", "Water", "FIRE melts ice", "FIRE melts ice."},
	{"a name inside a word", "Sword", "Paper", "Ice", "Sword slices Paper", "Sword slices Paper."},
	{"the longer name first", "Holy Water", "Vampire", "Water", "holy  water burns Vampire!", "holy water burns Vampire!"},
	{"a name and the longer one", "Water", "Holy Water", "Fire", "Water dilutes Holy Water", "Water dilutes Holy Water."},
	{"a name said twice", "Fire", "Ice", "Water", "Fire melts Ice. Poor Ice…", "Fire melts Ice. Poor Ice…"},
	{"a move as the verb", "Scissors", "Paper", "Cut", "Scissors cut Paper", "Scissors cut Paper."},
	{"a move as its own verb", "Duck", "Punch", "Kick", "Duck ducks Punch", "Duck ducks Punch."},
	{"a third move in free wording", "Water", "Fire", "Air", "Water > Fire: It cuts off the Air. Fire needs Air", "It cuts off the Air. Fire needs Air."},
	{"no wording", "Fire", "Ice", "Water", "fire > ice.", "Fire beats Ice."},
	{"the winner in brackets", "Mug", "Scissors", "Rock", "Scissors fall in Mug (Mug wins).", "Scissors fall in Mug."},
	{"curly apostrophes", "Dragon's Breath", "Knight", "Lance", "Dragon’s Breath roasts Knight", "Dragon’s Breath roasts Knight."},
	{"a possessive", "Spock", "Rock", "Paper", "Spock's phaser melts Rock", "Spock's phaser melts Rock."},
	{"punctuation in names", "Dr. No", "T-Rex", "C++", "Dr. No tames T–Rex", "Dr. No tames T–Rex."},
	{"numbers in names", "1 Finger", "2 Fingers", "3 Fingers", "1 Finger pokes 2 Fingers", "1 Finger pokes 2 Fingers."},
	{"emoji in the wording", "Fire", "Ice", "Water", "🔥Fire melts 🧊Ice", "🔥Fire melts 🧊Ice."},
	{"markup in the wording", "Fire", "Ice", "Water", "**Fire** melts <b>Ice</b> <@1> <3", "**Fire** melts <b>Ice</b> <@1> <3."},
	{"brackets round a name", "Fire", "Ice", "Water", "Fire melts <Ice>", "Fire melts <Ice>."},
	{"a face in the wording", "Fire", "Ice", "Water", "Fire melts Ice >:)", "Fire melts Ice >:)."},
	{"markup in names", "`id`", "@everyone", "it's; $(ls)", "`id` pings @everyone", "`id` pings @everyone."},
	{"a quotation", "Fire", "Ice", "Water", "Fire tells Ice “melt!”", "Fire tells Ice “melt!”"},
	{"accents apart from their letters", "Épée", "Pierre", "Eau", "L'e\u0301pe\u0301e fend la Pierre", "L'épée fend la Pierre."},
	{"German", "Straße", "Fluss", "Berg", "STRASSE quert Fluß", "STRASSE quert Fluß."},
	{"Turkish", "Kağıt", "İp", "Taş", "KAĞIT sarar ip", "KAĞIT sarar ip."},
	{"Russian", "Бумага", "Камень", "Ножницы", "бумага накрывает камень", "бумага накрывает камень."},
	{"Arabic", "ورقة", "حجر", "مقص", "\u200fورقة تغطي حجر", "ورقة تغطي حجر."},
	{"Hindi", "कागज़", "पत्थर", "कैंची", "कागज़ पत्थर को ढकता है।", "कागज़ पत्थर को ढकता है।"},
	{"Chinese", "石头", "剪刀", "布", "石头砸剪刀。", "石头砸剪刀。"},
	{"Japanese", "グー", "チョキ", "パー", "ｸﾞｰはチョキに勝つ。", "ｸﾞｰはチョキに勝つ。"},
	{"Latin names in Japanese", "Fire", "Ice", "Water", "FireはIceを溶かす。", "FireはIceを溶かす。"},
	{"Korean", "바위", "가위", "보", "바위는 가위를 이긴다", "바위는 가위를 이긴다."},
	{"Thai", "ค้อน", "กรรไกร", "กระดาษ", "ค้อนทุบกรรไกร", "ค้อนทุบกรรไกร."},
}

func wordingDraft(first, second, third, rule string) engine.Draft {
	return houseRules(first+", "+second+", "+third, fmt.Sprintf("%s\n%s > %s\n%[3]s > %s", rule, second, third, first))
}

func TestWordings(t *testing.T) {
	for _, tt := range wordings {
		t.Run(tt.name, func(t *testing.T) {
			v := parsed(t, wordingDraft(tt.first, tt.second, tt.third, tt.rule))
			if diff := cmp.Diff([]engine.Sign{{Name: tt.first}, {Name: tt.second}, {Name: tt.third}}, v.Moves); diff != "" {
				t.Error(diff)
			}
			if want := (engine.Rule{Winner: 0, Loser: 1, Reason: tt.reason}); v.Rules[0] != want {
				t.Errorf("got %+v, want %+v", v.Rules[0], want)
			}
		})
	}
}

func TestPastedParagraphMakesMug(t *testing.T) {
	got := parsed(t, houseRules("Rock, Paper, Scissors, Mug",
		"Rock breaks Scissors. Paper covers Rock. Scissors cut Paper. Scissors fall in Mug (Mug wins). Paper blocks Mug. Rock breaks Mug."))
	if diff := cmp.Diff(builtinNamed(t, "mug").Rules, got.Rules); diff != "" {
		t.Error(diff)
	}
}

func TestClauseStaysWithItsRule(t *testing.T) {
	v := parsed(t, houseRules(elementMoves, "Fire melts Ice, Ice freezes Water, and as ever, Water douses Fire."))
	if got := v.Rules[2].Reason; got != "as ever, Water douses Fire." {
		t.Errorf("got %q", got)
	}
}

func TestAndWithinAName(t *testing.T) {
	v := parsed(t, wordingDraft("Oil", "Vinegar", "Salt and Pepper", "Oil > Vinegar"))
	if got := v.Choices(); got != "1 Oil, 2 Vinegar, 3 Salt and Pepper" {
		t.Errorf("got %s", got)
	}
}

func TestEmojiTakeTheFormThatButtonsNeed(t *testing.T) {
	for typed, want := range map[string]string{
		"\u2702":                 "\u2702\ufe0f",
		"\u2702\ufe0e":           "\u2702\ufe0f",
		"\u2615\ufe0f":           "\u2615",
		"\u2194":                 "\u2194\ufe0f",
		"\u2139\ufe0f":           "\u2139\ufe0f",
		"1\u20e3":                "1\ufe0f\u20e3",
		"#\ufe0f\u20e3":          "#\ufe0f\u20e3",
		"*\ufe0f\u20e3":          "*\ufe0f\u20e3",
		"\u2764\u200d🔥":          "\u2764\ufe0f\u200d🔥",
		"🖖🏽":                     "🖖🏽",
		"🇯🇵":                     "🇯🇵",
		"👩\u200d👩\u200d👧":        "👩\u200d👩\u200d👧",
		"\u261d\ufe0f\U0001F3FD": "\u261d\U0001F3FD",
	} {
		for _, item := range []string{typed + "Fire", "Fire " + typed} {
			if got := parsed(t, houseRules(item+", Ice, Water", elementRules)).Moves[0]; got != (engine.Sign{Name: "Fire", Emoji: want}) {
				t.Errorf("%+q: got %+q, want %+q", item, got, want)
			}
		}
	}
}

var fifteenMoves = strings.Fields("Rock Fire Scissors Snake Human Tree Wolf Sponge Paper Air Water Dragon Devil Lightning Gun")

func TestFifteenMovesFitTheInput(t *testing.T) {
	d := ladder(fifteenMoves...)
	d.Rules = strings.ReplaceAll(strings.ReplaceAll(d.Rules, ">", "is far too much for"), "\n", ".\r\n")
	if v := parsed(t, d); len(v.Rules) != 105 {
		t.Errorf("%d rules, want 105", len(v.Rules))
	}
}

func namedDraft(name string) engine.Draft {
	return engine.Draft{Name: name, Moves: elementMoves, Rules: elementRules}
}

func withFirstMove(item string) engine.Draft { return houseRules(item+", Ice, Water", elementRules) }

func withRule(line string) engine.Draft { return houseRules(elementMoves, elementRules+"\n\n"+line) }

// Each of these has exactly one problem, which begins as given.
var refusedDrafts = []struct {
	draft engine.Draft
	want  string
}{
	{namedDraft(" \u200b"), "Name: it is empty"},
	{namedDraft("\u3164\u2800"), "Name: \"\u3164\u2800\" has no letters"},
	{namedDraft("abc\u202edef"), `Name: "abc�def" holds a hidden`},
	{namedDraft("a\x00b"), `Name: "a�b" holds a hidden`},
	{namedDraft(strings.Repeat("𝐚", 17)), `Name: "` + strings.Repeat("𝐚", 17) + `" is too long`},
	{namedDraft("CLASSIC"), `Name: "CLASSIC" is the built-in variant Classic`},
	{namedDraft("Lizard Spock"), `Name: "Lizard Spock" is the built-in variant Spock`},
	{namedDraft("ｒｐｓ\u200dｌｓ"), "Name: \"ｒｐｓ\u200dｌｓ\" is the built-in variant Spock"},

	{houseRules("", ""), "Moves: list at least 3, separated by commas or lines. This has 0."},
	{houseRules("Fire Ice Water", elementRules), "Moves: list at least 3, separated by commas or lines. This has 1."},
	{ladder("Fire", "Ice"), "Moves: list at least 3"},
	{ladder(append([]string{"Well"}, fifteenMoves...)...), "Moves: list at most 15. This has 16."},
	{houseRules(elementMoves+"\nＦＩＲＥ", elementRules), `Moves, line 2: "ＦＩＲＥ" is listed twice`},
	{houseRules(elementMoves+", 🌪", elementRules), `Moves, line 1: "🌪" has no name`},
	{houseRules(elementMoves+", \u3164", elementRules), "Moves, line 1: \"\u3164\" has no name"},
	{ladder("Fire", "Ice", "42"), `Moves, line 3: "42" needs a letter`},
	{ladder("Fire", "Ice", "???"), `Moves, line 3: "???" has no letters`},
	{houseRules("Fire, Ice, "+strings.Repeat("w", 33), "Fire > Ice\nFire > "+strings.Repeat("w", 33)+"\nIce > "+strings.Repeat("w", 33)), `Moves, line 1: "www`},
	{withFirstMove("Fi\u2066re"), `Moves, line 1: "Fi�re" holds a hidden`},
	{withFirstMove(":fire: Fire"), `Moves, line 1: ":fire:" is a code, not an emoji`},
	{withFirstMove("Fire <a:blaze:123456>"), `Moves, line 1: "<a:blaze:123456>" is a code`},
	{withFirstMove("🔥 Fire 🚒"), `Moves, line 1: "🔥 Fire 🚒" has 2 emoji`},
	{withFirstMove("★ Fire"), `Moves, line 1: "★" in "★ Fire" is not an emoji`},
	{withFirstMove("🇦🇦 Fire"), `Moves, line 1: "🇦🇦" in`},
	{withFirstMove("Fire 🏽"), `Moves, line 1: "🏽" in`},
	{withFirstMove("🔥\u200d🧊 Fire"), "Moves, line 1: \"🔥\u200d🧊\" in"},
	{houseRules("🔥 Fire\nIce 🔥\nWater", elementRules), `Moves, line 2: "Ice" has the same emoji as Fire`},

	{houseRules(elementMoves, "Fire melts Ice\nWater douses Fire"), "Rules: a line is missing for Ice against Water."},
	{withRule("Ice smothers Fire"), `Rules, line 5: "Ice smothers Fire" contradicts line 1, where Fire beats Ice`},
	{withRule("Fire burns Wood"), `Rules, line 5: "Fire burns Wood" names only Fire`},
	{withRule("Fire beats Fire"), `Rules, line 5: "Fire beats Fire" names only Fire`},
	{withRule("Have fun"), `Rules, line 5: "Have fun" names none`},
	{withRule("Fire beats Ice and Water"), `Rules, line 5: "Fire beats Ice and Water" names 3 moves: Fire, Ice and Water`},
	{withRule("Fire Water Ice"), `Rules, line 5: "Fire Water Ice" names 3 moves`},
	{withRule("Fire melts Ice (Water wins)"), `Rules, line 5: "Fire melts Ice (Water wins)" names 3 moves`},
	{withRule("Fier > Ice: Fire melts Ice"), `Rules, line 5: "Fier > Ice: Fire melts Ice" names only Ice`},
	{withRule("Fire > Ice Fire melts Ice"), `Rules, line 5: "Fire > Ice Fire melts Ice" needs one move on each side`},
	{withRule("Fire > Ice > Water"), `Rules, line 5: "Fire > Ice > Water" names 3 moves`},
	{wordingDraft("A", "B", "C", "A \x1b[2J B"), `Rules, line 1: "A �[2J B." holds a hidden`},
	{wordingDraft("A", "B", "C", "A > B: "+strings.Repeat("x", 120)), `Rules, line 1: "` + strings.Repeat("x", 59) + `…" is too long`},
	{houseRules(elementMoves, strings.Repeat("x", 1<<20)), "Rules: 1048576 characters is too long. The most is 4000."},
}

func problemsOf(t *testing.T, d engine.Draft) engine.Problems {
	t.Helper()
	v, err := engine.ParseVariant(d)
	problems, ok := errors.AsType[engine.Problems](err)
	if !ok || v != nil {
		t.Fatalf("%.200q: got %v, %v, want problems", d, v, err)
	}
	return problems
}

func TestRefusedDrafts(t *testing.T) {
	for _, tt := range refusedDrafts {
		if got := problemsOf(t, tt.draft); len(got) != 1 || !strings.HasPrefix(got[0], tt.want) {
			t.Errorf("got\n%v\nwant one problem: %s", got, tt.want)
		}
	}
}

func TestAllProblemsAreNamedTogether(t *testing.T) {
	got := problemsOf(t, engine.Draft{
		Name:  "mug",
		Moves: "Fire\r\n:ice: Ice\r\nWater, Air",
		Rules: "Fire melts Ice\r\n\r\nIce chills Fire\r\nIce freezes Watr. Air dries Water. Ice chills Air.",
	})
	want := engine.Problems{
		`Name: "mug" is the built-in variant Mug. Choose another name.`,
		`Moves, line 2: ":ice:" is a code, not an emoji. Pick one from your keyboard, or leave it out.`,
		`Rules, line 3: "Ice chills Fire" contradicts line 1, where Fire beats Ice. Keep one of them.`,
		`Rules, line 4: "Ice freezes Watr." names only Ice. A rule names two different moves, spelled as in Moves.`,
		`Rules: a line is missing for Fire against Water and Air.`,
		`Rules: a line is missing for Ice against Water.`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRulesCutOffByTheInput(t *testing.T) {
	d := ladder(fifteenMoves...)
	d.Rules = strings.ReplaceAll(d.Rules, ">", "gets the better, at long last, of")[:engine.MaxInputLength]
	if got := problemsOf(t, d); !strings.Contains(got[len(got)-1], "may have been cut off") {
		t.Errorf("got\n%v", got)
	}
}
