package demo

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

const contentPolicy = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard lets through only the page's own requests. host is the name that the
// server was asked to listen on.
func guard(host string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !ownHost(r, host) || !ownOrigin(r) {
			http.Error(w, "The demo answers only its own page, at the address that it printed.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// ownHost keeps out a site that points its own name at this machine.
func ownHost(r *http.Request, host string) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if ip := net.ParseIP(name); ip != nil {
		local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		return ip.IsLoopback() || ok && ip.Equal(local.IP)
	}
	return strings.EqualFold(name, "localhost") || strings.EqualFold(name, host)
}

// ownOrigin covers reads too, unlike http.CrossOriginProtection. Another site
// may link to the page, and no more.
func ownOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return false
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return true
	default:
		return r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
	}
}
