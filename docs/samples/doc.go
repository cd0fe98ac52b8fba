// Package samples has only tests, which run the manual's Go examples. Each Go
// block of the manual is word for word a part of one of them.
package samples
