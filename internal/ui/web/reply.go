package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"openloops/internal/base/fault"
	"openloops/internal/desk"
)

var (
	errToken     = errors.New("the token is missing or wrong")
	errForbidden = errors.New("forbidden")
	errMethod    = errors.New("method not allowed")
	errTooLarge  = errors.New("the body is too large")
	errMediaType = errors.New("the body is not JSON")
)

var failureKinds = []struct {
	err    error
	status int
	code   string
}{
	{desk.ErrInvalid, http.StatusBadRequest, "invalid"},
	{desk.ErrAmbiguous, http.StatusBadRequest, "ambiguous"},
	{errToken, http.StatusUnauthorized, "unauthorized"},
	{errForbidden, http.StatusForbidden, "forbidden"},
	{desk.ErrNotFound, http.StatusNotFound, "not_found"},
	{errMethod, http.StatusMethodNotAllowed, "method_not_allowed"},
	{desk.ErrStale, http.StatusConflict, "stale"},
	{desk.ErrConflict, http.StatusConflict, "conflict"},
	{desk.ErrNoHome, http.StatusConflict, "no_home"},
	{errTooLarge, http.StatusRequestEntityTooLarge, "too_large"},
	{errMediaType, http.StatusUnsupportedMediaType, "unsupported_media_type"},
	{context.DeadlineExceeded, http.StatusServiceUnavailable, "unavailable"},
}

type failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
}

func fail(w http.ResponseWriter, err error) {
	status, code := classify(err)
	reply(w, status, struct {
		Error failure `json:"error"`
	}{failure{code, err.Error(), fault.Hint(err)}})
}

func classify(err error) (status int, code string) {
	for _, kind := range failureKinds {
		if errors.Is(err, kind.err) {
			return kind.status, kind.code
		}
	}
	if _, mendable := errors.AsType[*fault.Error](err); mendable { // the bundle or the state file
		return http.StatusServiceUnavailable, "unavailable"
	}
	return http.StatusInternalServerError, "internal"
}

func respond[T any](w http.ResponseWriter, result T, err error) {
	if err != nil {
		fail(w, err)
		return
	}
	reply(w, http.StatusOK, result)
}

func reply[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only when the client has gone
}
