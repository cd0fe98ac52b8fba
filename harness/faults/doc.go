// Package faults holds only tests: a catalogue of the bugs that make a game's
// shots depend on more than its ticks. Each is a tiny game with a mended twin
// and a tour in testdata. docs/faults.md is the field guide to them.
package faults
