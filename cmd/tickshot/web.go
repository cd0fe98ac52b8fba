package main

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/spf13/cobra"

	"github.com/tickshot/tickshot/internal/outcome"
)

func newWeb() *cobra.Command {
	var out string
	var tours []string
	command := &cobra.Command{
		Use:   "web PACKAGE --out DIR [--tours DIR]...",
		Short: "Build a Go game for the browser, as a static folder",
		Long: `Build a Go game for the browser. PACKAGE is a main package that calls
player.Main, named as for go build. The folder holds the page, the game as
WebAssembly and its tours, and works from any static server, at any path.

--tours names a folder of tours. For a player of several games, it names a
folder that holds GAME/playtests for each, or is given as GAME=DIR. Without it,
./playtests is taken, if there is one.

A second build replaces the first one's files, and no others.`,
		Example: `  tickshot web ./player --out web
  tickshot web ./player --out web --tours chess=chess/tours --tours go=go/tours`,
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError(command, errors.New("web takes one Go package, such as . for the one in this folder"))
			} else if out == "" {
				return usageError(command, errors.New("web needs --out DIR, the folder to write"))
			}
			return buildWeb(command.Context(), args[0], out, tours)
		},
	}
	command.Flags().StringVar(&out, "out", "", "write the static folder to `DIR`")
	command.Flags().StringArrayVar(&tours, "tours", nil, "include the tours in `DIR`")
	return command
}

// buildWeb writes nothing until it holds every file, so a failure leaves the last build whole.
func buildWeb(ctx context.Context, pkg, out string, tourFolders []string) error {
	site, err := openSite(out)
	if err != nil {
		return err
	}
	if err := site.addTours(tourFolders); err != nil {
		return err
	}
	built, err := compileForWeb(ctx, pkg)
	if err != nil {
		return err
	}
	maps.Copy(site.files, built)
	if err := site.write(); err != nil {
		return err
	}
	return newConsole(true).line(fmt.Sprintf("wrote %s: %s of %.1f MB and %s; serve the folder with any static server",
		out, wasmFile, float64(len(built[wasmFile]))/1e6, outcome.Count(len(site.tours), "tour")))
}
