package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"rpsbot/engine/opponent"
)

func fitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "fit FILE",
		Short: "Fit the learning computer's weights on recorded people",
		Long:  "Print the weights fitted on FILE, in the form of engine/opponent/weights.json.\n\n" + recordingHelp,
		Args:  oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			games, err := readRecordings(args[0])
			if err != nil {
				return err
			}
			return json.NewEncoder(cmd.OutOrStdout()).Encode(opponent.Fit(study(games)))
		},
	}
}

func study(games []recording) []opponent.Lesson {
	lessons := make([]opponent.Lesson, len(games))
	for i, game := range games {
		lessons[i] = opponent.Study(classic, game.rounds)
	}
	return lessons
}
