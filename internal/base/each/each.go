// Package each maps slices, which package slices does not.
package each

// Of converts every item. The result is never nil, so that it is [] in JSON.
func Of[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
