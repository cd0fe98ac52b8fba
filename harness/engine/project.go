package engine

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/tickshot/tickshot/harness/engine/internal/config"
	"github.com/tickshot/tickshot/harness/internal/suite"
	"github.com/tickshot/tickshot/internal/settings"
)

// Project is the game whose tickshot.toml is in dir, for tourtest.RunProject.
// Only pass it on: its fields are tickshot's own.
func Project(dir string) suite.Project {
	c := &check{RunOptions: RunOptions{Dir: filepath.Clean(dir)}}
	var err error
	if c.config, err = loadConfig(c.Dir); err != nil {
		return suite.Project{Name: c.Dir, Open: func(context.Context, settings.Settings, func(string)) (suite.Source, func() error, error) {
			return suite.Source{}, nil, err
		}}
	}
	return suite.Project{Name: c.config.Name, Open: c.open}
}

func (c *check) open(ctx context.Context, user settings.Settings, say func(string)) (suite.Source, func() error, error) {
	settings.DependOn(filepath.Join(c.config.Dir, config.File), c.config.Tours, c.config.Goldens)
	settings.DependOnFolder(c.config.Game)
	workspace, err := openWorkspace(ctx, c.config, workspaceOptions{out: user.Out, say: say, dependOn: settings.DependOnFolder})
	if err != nil {
		return suite.Source{}, nil, err
	}
	game, err := workspace.newGame(ctx)
	if err != nil {
		return suite.Source{}, nil, errors.Join(err, workspace.close())
	}
	c.Log = writerFunc(say)
	return c.source(ctx, game), func() error {
		c.closePast()
		return workspace.close()
	}, nil
}

type writerFunc func(text string)

func (say writerFunc) Write(text []byte) (int, error) {
	say(string(text))
	return len(text), nil
}
