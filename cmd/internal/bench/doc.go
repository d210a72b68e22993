// Package bench times the real binaries through each interface. Run it with
// make bench; docs/speed.md has the method and the current figures.
package bench
