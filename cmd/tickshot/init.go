package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/tickshot/tickshot/harness/engine"
)

func newInit() *cobra.Command {
	options := engine.InitOptions{Log: os.Stdout}
	command := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write the settings and a first tour for a game",
		Long: `Recognise a Godot 3, LÖVE 11 or Ebitengine game, and write tickshot.toml, a first
tour and the lines that git needs. Nothing that is there is replaced.

Godot 4 is not supported yet.`,
		Example: `  tickshot init
  tickshot init tests --game ../my-game`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 1 {
				return usageError(command, errors.New("init takes one folder at most"))
			} else if len(args) == 1 {
				options.Dir = args[0]
			}
			return engine.Init(options)
		},
	}
	command.Flags().StringVar(&options.Game, "game", "", "the game is in `DIR`, which is only read")
	return command
}
