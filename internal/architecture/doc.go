// Package architecture has only tests, which hold the source to docs/architecture.md.
package architecture
