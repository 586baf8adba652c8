package discordsim

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// refusal is one of Discord's error responses.
type refusal struct {
	status, code int
	message      string
	// mistake marks a request that the bot could have known to be wrong.
	mistake bool
	// An invalid body also says where and why.
	path, reasonCode, reason string
	// A rate limit says for how long.
	retryAfter time.Duration
	banned     bool
}

var (
	unauthorized        = &refusal{status: http.StatusUnauthorized, message: "401: Unauthorized"}
	unknownRoute        = &refusal{status: http.StatusNotFound, message: "404: Not Found", mistake: true}
	unknownApplication  = &refusal{status: http.StatusNotFound, code: 10002, message: "Unknown Application", mistake: true}
	unknownChannel      = &refusal{status: http.StatusNotFound, code: 10003, message: "Unknown Channel"}
	unknownMessage      = &refusal{status: http.StatusNotFound, code: 10008, message: "Unknown Message"}
	unknownWebhook      = &refusal{status: http.StatusNotFound, code: 10015, message: "Unknown Webhook"}
	unknownInteraction  = &refusal{status: http.StatusNotFound, code: 10062, message: "Unknown interaction"}
	tooLarge            = &refusal{status: http.StatusRequestEntityTooLarge, code: 40005, message: "Request entity too large", mistake: true}
	alreadyAcknowledged = &refusal{status: http.StatusBadRequest, code: 40060, message: "Interaction has already been acknowledged."}
	tooManyFollowUps    = &refusal{status: http.StatusBadRequest, code: 40094, message: "This interaction has hit the maximum number of follow up messages", mistake: true}
	missingAccess       = &refusal{status: http.StatusForbidden, code: 50001, message: "Missing Access"}
	emptyMessage        = &refusal{status: http.StatusBadRequest, code: 50006, message: "Cannot send an empty message", mistake: true}
	missingPermissions  = &refusal{status: http.StatusForbidden, code: 50013, message: "Missing Permissions"}
	invalidToken        = &refusal{status: http.StatusUnauthorized, code: 50027, message: "Invalid Webhook Token"}
	archivedThread      = &refusal{status: http.StatusBadRequest, code: 50083, message: "Thread is archived"}
)

func invalidBody(path, reasonCode, reason string) *refusal {
	return &refusal{
		status: http.StatusBadRequest, code: 50035, message: "Invalid Form Body", mistake: true,
		path: path, reasonCode: reasonCode, reason: reason,
	}
}

// blamed returns a copy of r that is the bot's mistake, or not.
func (r refusal) blamed(mistake bool) *refusal {
	r.mistake = mistake
	return &r
}

func (r refusal) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s (%d) %s %s", r.message, r.code, r.path, r.reason))
}

// wire returns the body of the response and sets its headers.
func (r refusal) wire(header http.Header) object {
	body := object{"code": r.code, "message": r.message}
	if r.status == http.StatusTooManyRequests {
		header.Set("Retry-After", strconv.Itoa(int(math.Ceil(r.retryAfter.Seconds()))))
		if !r.banned {
			header.Set("X-RateLimit-Scope", "user")
			body["retry_after"], body["global"] = r.retryAfter.Seconds(), false
		}
	}
	if r.path != "" {
		errors := object{"_errors": []object{{"code": r.reasonCode, "message": r.reason}}}
		for _, key := range slices.Backward(strings.Split(r.path, ".")) {
			errors = object{key: errors}
		}
		body["errors"] = errors
	}
	return body
}
