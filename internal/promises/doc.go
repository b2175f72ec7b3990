// Package promises holds the tests of what every release promises its users:
// no network, untouched exports, a README that works, and that what an earlier
// release stored or documented is still honoured.
package promises
