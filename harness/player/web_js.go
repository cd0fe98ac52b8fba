package player

import "github.com/tickshot/tickshot/harness/player/internal/web"

func init() { webMain = web.Serve }
