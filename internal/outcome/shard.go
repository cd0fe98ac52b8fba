package outcome

// MaxShards is the most shards that a suite can be split into.
const MaxShards = 1000

// A Shard says which part of a suite an [Outcome] covers.
type Shard struct {
	// Index counts from 1, up to Count.
	Index int `json:"index"`
	Count int `json:"count"`
	// Package is the tested package's import path, which unlike the suite's
	// name is the same in every checkout.
	Package string `json:"package"`
	// Proofs is the folder, below the output folder, of failed proofs' pictures.
	Proofs string  `json:"proofs,omitempty"`
	Splits []Split `json:"splits"`
}

// A Split is one shard's share of one test.
type Split struct {
	Test string `json:"test"`
	// Digest covers every run of the test, with its cost and its shard.
	Digest string `json:"digest"`
	// Runs are the names of those that fell to this shard.
	Runs []string `json:"runs,omitempty"`
}
