// Package compat holds the tests that every release must pass: no network,
// untouched exports, a README that works, imports that follow the pipeline, and
// that what an earlier release stored or documented is still honoured.
package compat
