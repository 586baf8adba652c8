FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.release=${VERSION}" -o /rpsbot ./cmd/rpsbot

FROM alpine:3
# A fresh volume takes its owner from this folder, so the bot can write to it.
RUN adduser -D -H -u 10001 rpsbot && install -d -o rpsbot -g rpsbot -m 700 /data
COPY --from=build /rpsbot /usr/local/bin/rpsbot
USER 10001:10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["rpsbot"]
