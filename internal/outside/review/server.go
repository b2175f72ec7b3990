package review

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/safetext"
)

// KeyVariable names the only place from which a key is taken.
const KeyVariable = "OPENLOOPS_API_KEY"

const (
	mostTries = 4
	// longestWait is the most that a server may ask for before another try.
	longestWait = 2 * time.Minute
	// mostBytes is far more than any answer, with its thinking, takes.
	mostBytes = 4 << 20
)

// Server is an OpenAI-compatible chat API.
type Server struct {
	Model, Key string
	// Timeout bounds one try.
	Timeout time.Duration

	endpoint *url.URL
	// pause is the wait before a second try, if the server names none. It doubles.
	pause time.Duration
}

// NewServer takes the address as servers print it, with or without "/v1".
func NewServer(address string) (*Server, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return nil, fault.New("--url is not an http:// or https:// address").Try("--url http://localhost:11434/v1 for Ollama")
	case u.User != nil:
		return nil, fault.New("--url holds a name or a password").Try("leaving it out, with the key in %s", KeyVariable)
	}
	if u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/chat/completions"); u.Path == "" {
		u.Path = "/v1"
	}
	return &Server{endpoint: u.JoinPath("chat/completions"), pause: time.Second}, nil
}

// Host is the machine that would get the mail.
func (s *Server) Host() string { return strings.ToLower(s.endpoint.Hostname()) }

// IsLocal reports whether that is this one.
func (s *Server) IsLocal() bool {
	address, err := netip.ParseAddr(s.Host())
	return s.Host() == "localhost" || err == nil && address.IsLoopback()
}

// client takes no proxy and follows no redirect: either would be a host that the owner did not name.
var client = &http.Client{
	Transport:     &http.Transport{ForceAttemptHTTP2: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// hiccup is a failure that may not recur.
type hiccup struct {
	error
	// wait is what the server asked for, if it did.
	wait time.Duration
}

// rejection is a refusal that may be of this prompt alone, as by a filter or for its length.
type rejection struct{ error }

// isOfOnePrompt reports whether a server that failed so may yet answer another.
func isOfOnePrompt(err error) bool {
	_, rejected := errors.AsType[rejection](err)
	h, passing := errors.AsType[*hiccup](err)
	if passing {
		network, ok := errors.AsType[*net.OpError](h.error)
		return !ok || network.Op != "dial"
	}
	return rejected
}

// complete returns the model's reply to a prompt.
func (s *Server) complete(ctx context.Context, prompt string) (string, error) {
	for try := 1; ; try++ {
		reply, err := s.try(ctx, prompt)
		h, passing := errors.AsType[*hiccup](err)
		switch {
		case err != nil && ctx.Err() != nil:
			return "", ctx.Err()
		case passing && h.wait > longestWait:
			return "", fmt.Errorf("%w, and asks to wait for %s", h.error, h.wait.Round(time.Second))
		case !passing || try == mostTries:
			return reply, err
		}
		select {
		case <-ctx.Done():
		case <-time.After(max(h.wait, s.pause<<(try-1))):
		}
	}
}

type chatMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type chatRequest struct {
	Model    string          `json:"model"`
	Messages []chatMessage   `json:"messages"`
	Format   json.RawMessage `json:"response_format"`
}

func (s *Server) try(ctx context.Context, prompt string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	format := fmt.Appendf(nil, `{"type":"json_schema","json_schema":{"name":"verdict","strict":true,"schema":%s}}`, replySchema())
	body, err := json.Marshal(chatRequest{s.Model, []chatMessage{{"user", prompt}}, format})
	if err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	if request.Header.Set("Content-Type", "application/json"); s.Key != "" {
		request.Header.Set("Authorization", "Bearer "+s.Key)
	}
	response, err := client.Do(request)
	if err == nil {
		defer func() { _ = response.Body.Close() }()
		body, err = io.ReadAll(io.LimitReader(response.Body, mostBytes))
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "", &hiccup{error: fmt.Errorf("no answer within %s", s.Timeout)}
	case err != nil:
		return "", &hiccup{error: err}
	case response.StatusCode != http.StatusOK:
		return "", s.refusal(response, body)
	}
	var answer struct {
		Choices []struct{ Message chatMessage }
	}
	if err := json.Unmarshal(body, &answer); err != nil || len(answer.Choices) == 0 {
		return "", &hiccup{error: errors.New("its answer is not a chat completion")}
	}
	return answer.Choices[0].Message.Content, nil
}

func (s *Server) refusal(response *http.Response, body []byte) error {
	said := oneLine(string(body))
	if s.Key != "" {
		said = strings.ReplaceAll(said, s.Key, "[key]")
	}
	err := fmt.Errorf("it answers %d %s", response.StatusCode, safetext.Clip(said, 200))
	switch code := response.StatusCode; {
	case code/100 == 3:
		return fault.New("it redirects, which is not followed").Try("--url with the address that it has moved to")
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		return fault.New("%w", err).Try("a valid key in %s", KeyVariable)
	case code == http.StatusBadRequest, code == http.StatusRequestEntityTooLarge, code == http.StatusUnprocessableEntity:
		return rejection{err}
	case code != http.StatusTooManyRequests && code != http.StatusRequestTimeout && code < http.StatusInternalServerError:
		return err
	}
	asked := response.Header.Get("Retry-After")
	if at, isDate := http.ParseTime(asked); isDate == nil {
		return &hiccup{err, time.Until(at)}
	}
	seconds, _ := strconv.ParseUint(asked, 10, 31) // none is zero
	return &hiccup{err, time.Duration(seconds) * time.Second}
}

// explain names the server in its failure, with what to try.
func (s *Server) explain(err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	hint := fault.Hint(err)
	if hint == "" {
		hint = "checking --url, --model and --timeout; the same command goes on where this one stopped"
	}
	return fault.New("the model server at %s failed: %w", s.endpoint.Host, err).Try("%s", hint)
}
