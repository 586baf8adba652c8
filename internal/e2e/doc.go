// Package e2e holds the tests that play the real bot, through discordgo and a
// real database, against a simulated Discord.
package e2e
