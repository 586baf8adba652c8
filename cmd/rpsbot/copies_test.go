package main

import (
	"os"
	"testing"

	"rpsbot/internal/store/storetest"
)

func TestABackupOfARunningBotIsRestoredAfterAKill(t *testing.T) {
	h := newHost(t)
	bot := h.serve()
	ann := h.sim.NewPlayer("Ann")
	card := ann.Press(ann.Run("/rps start rounds:9").Message, "Rock").Message

	tokenless := *h
	tokenless.env = nil
	tokenless.set("DISCORD_API_URL=" + h.sim.APIURL)
	tokenless.start("backup", "monday.db").exits(0, "monday.db")
	tokenless.start("backup", "monday.db").exits(1, "already exists")

	for range 3 {
		card = ann.Press(card, "Paper").Message
	}
	wantRound(t, card, "Round 5")
	bot.kill()
	h.wantFiles("monday.db", "rpsbot.db", "rpsbot.db-shm", "rpsbot.db-wal")

	backup, err := os.ReadFile(h.path("monday.db"))
	if err != nil {
		t.Fatal(err)
	}
	h.write("rpsbot.db", string(backup))
	h.serve()
	card = ann.Run("/rps pick move:rock").Message
	wantRound(t, card, "Round 3")
	h.start("check").exits(0)
}

func TestAGameGoesOnAfterTheMoveToPostgreSQL(t *testing.T) {
	url := storetest.Postgres(t)
	h := newHost(t)
	bot := h.serve()
	ann := h.sim.NewPlayer("Ann")
	card := ann.Press(ann.Run("/rps start rounds:9 difficulty:learning").Message, "Rock").Message
	bot.terminate().exits(0)

	h.start("copy-db", "rpsbot.db", url).exits(0, "Copied and checked")
	h.start("copy-db", "rpsbot.db", url).exits(1, "not empty")

	h.set("DATABASE_URL=" + url)
	h.serve()
	wantRound(t, ann.Press(card, "Rock").Message, "Round 3")
}
