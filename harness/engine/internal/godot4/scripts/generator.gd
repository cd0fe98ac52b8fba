## What a game's own kind of generator extends. Its _init may not call this one's, so a variable seeds it.
extends RandomNumberGenerator

var _tickshot_seeded: bool = preload("chance.gd").seeded(self) != null
