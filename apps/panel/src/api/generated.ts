// Generated from /openapi.json by `npm run panel:types`.
export interface paths {
    "/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listWebhooks"];
        put?: never;
        post: operations["createWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readWebhook"];
        put?: never;
        post?: never;
        delete: operations["deleteWebhook"];
        options?: never;
        head?: never;
        patch: operations["updateWebhook"];
        trace?: never;
    };
    "/v1/webhooks/{id}/rotate-secret": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["rotateSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["resumeWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listAttempts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/deliveries/{publicId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readAttempt"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/deliveries/{publicId}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["retryAttempt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["testWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/messages/{messageId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readMessage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/inbound": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listMail"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/inbound/{messageId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readMail"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/inbound/{messageId}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["replayMail"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{link}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["downloadAttachment"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/event-types": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listEventTypes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["publishEvents"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listWebhookEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/recover": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["startRecovery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/recoveries/{recoveryId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readRecovery"];
        put?: never;
        post?: never;
        delete: operations["cancelRecovery"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readStats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/notifications": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listNotifications"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/notifications/{id}/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["markNotificationRead"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/commands/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readCommand"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["checkLiveness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["checkReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Problem: {
            type: "about:blank";
            title: string;
            status: number;
            detail: string;
            field?: string;
        };
        NewWebhook: {
            url: string;
            description?: string | null;
            eventTypes?: string[];
            products?: ("transactional" | "marketing" | "inbound")[];
            domainScope?: "all" | "selected";
            domains?: string[];
            inboundRoutes?: string[];
            pauseThreshold?: number | null;
            autoResume?: boolean;
            rateLimit?: number | null;
            maxConcurrency?: number;
            headers?: {
                [key: string]: string;
            };
            secret?: string;
        };
        Webhook: {
            id: string;
            url: string;
            description: string;
            eventTypes: string[];
            products: ("transactional" | "marketing" | "inbound")[];
            domainScope: "all" | "selected";
            domains: string[];
            inboundRoutes: string[];
            pauseThreshold: number;
            autoResume: boolean;
            headerNames: string[];
            rateLimit: number | null;
            maxConcurrency: number;
            isActive: boolean;
            consecutiveFailures: number;
            pausedAt: string | null;
            pausedReason: string | null;
            lastRecoveryId: string | null;
            createdAt: string;
            updatedAt: string;
        };
        CreatedWebhook: {
            id: string;
            url: string;
            description: string;
            eventTypes: string[];
            products: ("transactional" | "marketing" | "inbound")[];
            domainScope: "all" | "selected";
            domains: string[];
            inboundRoutes: string[];
            pauseThreshold: number;
            autoResume: boolean;
            headerNames: string[];
            rateLimit: number | null;
            maxConcurrency: number;
            isActive: boolean;
            consecutiveFailures: number;
            pausedAt: string | null;
            pausedReason: string | null;
            lastRecoveryId: string | null;
            createdAt: string;
            updatedAt: string;
            secret: string;
        };
        Receipt: {
            commandId: string;
            webhookId: string;
            secret?: string;
        };
        WebhookPage: {
            items: components["schemas"]["Webhook"][];
            nextCursor: string | null;
            hasMore: boolean;
        };
        WebhookPatch: {
            url?: string;
            description?: string | null;
            eventTypes?: string[];
            products?: ("transactional" | "marketing" | "inbound")[];
            domainScope?: "all" | "selected";
            domains?: string[];
            inboundRoutes?: string[];
            pauseThreshold?: number | null;
            autoResume?: boolean;
            rateLimit?: number | null;
            maxConcurrency?: number;
            headers?: {
                [key: string]: string | null;
            };
            isActive?: boolean;
            id?: unknown;
            headerNames?: unknown;
            consecutiveFailures?: unknown;
            pausedAt?: unknown;
            pausedReason?: unknown;
            lastRecoveryId?: unknown;
            recoveryId?: unknown;
            createdAt?: unknown;
            updatedAt?: unknown;
        };
        Rotation: {
            secret?: string;
        };
        Secret: {
            secret: string;
        };
        Resumption: {
            recover?: boolean;
        };
        ResumedWebhook: {
            id: string;
            url: string;
            description: string;
            eventTypes: string[];
            products: ("transactional" | "marketing" | "inbound")[];
            domainScope: "all" | "selected";
            domains: string[];
            inboundRoutes: string[];
            pauseThreshold: number;
            autoResume: boolean;
            headerNames: string[];
            rateLimit: number | null;
            maxConcurrency: number;
            isActive: boolean;
            consecutiveFailures: number;
            pausedAt: string | null;
            pausedReason: string | null;
            lastRecoveryId: string | null;
            createdAt: string;
            updatedAt: string;
            recoveryId?: string;
        };
        AttemptPage: {
            items: components["schemas"]["Attempt"][];
            nextCursor: string | null;
            hasMore: boolean;
        };
        Attempt: {
            publicId: string;
            eventId: string;
            eventType: "message.delivered" | "message.deferred" | "message.bounced" | "message.failed" | "message.complained" | "message.outcome_unknown" | "message.retried" | "inbound.received" | "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
            messageId: string | null;
            trigger: "event" | "manual" | "recovery" | "replay" | "test";
            attemptNumber: number;
            outcome: "delivered" | "retrying" | "failed" | "not_sent";
            success: boolean;
            statusCode: number | null;
            responseTimeMs: number;
            errorMessage: string | null;
            nextAttemptAt: string | null;
            createdAt: string;
        };
        AttemptDetail: {
            publicId: string;
            eventId: string;
            eventType: "message.delivered" | "message.deferred" | "message.bounced" | "message.failed" | "message.complained" | "message.outcome_unknown" | "message.retried" | "inbound.received" | "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
            messageId: string | null;
            trigger: "event" | "manual" | "recovery" | "replay" | "test";
            attemptNumber: number;
            outcome: "delivered" | "retrying" | "failed" | "not_sent";
            success: boolean;
            statusCode: number | null;
            responseTimeMs: number;
            errorMessage: string | null;
            nextAttemptAt: string | null;
            createdAt: string;
            payload: string | null;
            responseExcerpt: string;
            hops: {
                statusCode: number;
                location: string;
            }[];
            otherAttempts: components["schemas"]["Attempt"][];
        };
        TestRequest: {
            eventType?: "message.delivered" | "message.deferred" | "message.bounced" | "message.failed" | "message.complained" | "message.outcome_unknown" | "message.retried" | "inbound.received" | "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
            product?: "transactional" | "marketing" | "inbound";
            domain?: string;
        };
        TestResult: {
            success: boolean;
            statusCode: number | null;
            responseTimeMs: number;
            errorMessage: string | null;
            wouldReceive: boolean;
            reason: string | null;
        };
        Message: {
            messageId: string;
            status: string;
            stateVersion: number;
            events: components["schemas"]["MessageEvent"][];
            hasMoreEvents: boolean;
        };
        MessageEvent: {
            id: string;
            type: "message.delivered" | "message.deferred" | "message.bounced" | "message.failed" | "message.complained" | "message.outcome_unknown" | "message.retried" | "inbound.received" | "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
            stateVersion: number;
            product: "transactional" | "marketing" | "inbound";
            domain: string;
            occurredAt: string;
            publishedAt: string;
            data: {
                [key: string]: unknown;
            } | null;
            deliveries: components["schemas"]["LatestAttempt"][];
        };
        LatestAttempt: {
            publicId: string;
            eventId: string;
            eventType: "message.delivered" | "message.deferred" | "message.bounced" | "message.failed" | "message.complained" | "message.outcome_unknown" | "message.retried" | "inbound.received" | "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
            messageId: string | null;
            trigger: "event" | "manual" | "recovery" | "replay" | "test";
            attemptNumber: number;
            outcome: "delivered" | "retrying" | "failed" | "not_sent";
            success: boolean;
            statusCode: number | null;
            responseTimeMs: number;
            errorMessage: string | null;
            nextAttemptAt: string | null;
            createdAt: string;
            webhookId: string;
        };
        MailPage: {
            items: components["schemas"]["Mail"][];
            nextCursor: string | null;
            hasMore: boolean;
        };
        Mail: {
            messageId: string;
            domain: string;
            to: string[];
            from: string | null;
            subject: string | null;
            attachmentCount: number;
            receivedAt: string;
        };
        MailDetail: {
            messageId: string;
            domain: string;
            to: string[];
            from: string | null;
            subject: string | null;
            attachmentCount: number;
            receivedAt: string;
            occurredAt: string;
            data: {
                message_id: string;
                to: string[];
                from?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                subject?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                text?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                html?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                idempotency_key: string;
                attachments?: {
                    id: string;
                    filename?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    content_type?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    size?: number | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    download_url: string;
                }[] | (null | "" | 0 | "0001-01-01T00:00:00Z");
                replay_of?: string;
            };
            deliveries: components["schemas"]["LatestAttempt"][];
        };
        ReplayRequest: {
            webhookId: string;
        };
        Replay: {
            eventId: string;
            webhookId: string;
            commandId: string;
        };
        Catalogue: {
            items: components["schemas"]["EventType"][];
            nextCursor: null;
            hasMore: false;
        };
        EventType: {
            type: "message.delivered" | "message.deferred" | "message.bounced" | "message.failed" | "message.complained" | "message.outcome_unknown" | "message.retried" | "inbound.received" | "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
            available: boolean;
            schemaVersion: number;
            description: string;
            schema: {
                [key: string]: unknown;
            };
            example: {
                [key: string]: unknown;
            };
            inputSchema: {
                [key: string]: unknown;
            };
            inputExample: {
                [key: string]: unknown;
            };
        };
        Accepted: {
            accepted: number;
        };
        WebhookEventPage: {
            items: components["schemas"]["WebhookEvent"][];
            nextCursor: string | null;
            hasMore: boolean;
        };
        WebhookEvent: {
            eventId: string;
            eventType: "message.delivered" | "message.deferred" | "message.bounced" | "message.failed" | "message.complained" | "message.outcome_unknown" | "message.retried" | "inbound.received" | "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
            messageId: string | null;
            product: ("transactional" | "marketing" | "inbound") | null;
            domain: string | null;
            status: "delivered" | "pending" | "failed" | "missed";
            createdAt: string;
        };
        RecoveryRequest: {
            since?: string | unknown | unknown;
            until?: string | unknown | unknown;
            includeDelivered?: boolean;
        };
        RecoveryReceipt: {
            id: string;
            commandId: string;
            webhookId: string;
        };
        Recovery: {
            id: string;
            status: "running" | "completed" | "stopped";
            queued: number;
            stoppedReason: string | null;
            since: string;
            until: string;
            includeDelivered: boolean;
            startedAt: string;
            endedAt: string | null;
        };
        Stats: {
            delivered: number;
            retrying: number;
            failed: number;
            notSent: number;
            since: string;
            bucketSeconds: number;
            buckets: components["schemas"]["StatsBucket"][];
            lastSuccessAt: string | null;
            undelivered: number;
        };
        StatsBucket: {
            delivered: number;
            retrying: number;
            failed: number;
            notSent: number;
            start: string;
        };
        NotificationPage: {
            items: components["schemas"]["Notification"][];
            nextCursor: string | null;
            hasMore: boolean;
        };
        Notification: {
            id: string;
            type: "webhook.paused";
            webhookId: string;
            url: string;
            reason: string;
            createdAt: string;
            readAt: string | null;
        };
        Command: {
            id: string;
            status: "pending" | "applied" | "rejected";
            webhookId: string | null;
            rejection: {
                code: "not_found" | "invalid" | "conflict";
                message: string;
                field?: string;
            } | null;
            test: {
                success: boolean;
                statusCode: number | null;
                responseTimeMs: number;
                errorMessage: string | null;
            } | null;
        };
        Liveness: {
            status: "alive";
        };
        Readiness: {
            status: "ready" | "not ready";
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listWebhooks: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookPage"];
                };
            };
        };
    };
    createWebhook: {
        parameters: {
            query?: never;
            header?: {
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewWebhook"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedWebhook"];
                };
            };
            202: {
                headers: {
                    Location: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    readWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
        };
    };
    deleteWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    Location: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    updateWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookPatch"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            202: {
                headers: {
                    Location: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    rotateSecret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Rotation"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Secret"];
                };
            };
            202: {
                headers: {
                    Location: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    resumeWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Resumption"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ResumedWebhook"];
                };
            };
            202: {
                headers: {
                    Location: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    listAttempts: {
        parameters: {
            query?: {
                success?: boolean;
                outcome?: "delivered" | "retrying" | "failed" | "not_sent";
                eventType?: "message.delivered" | "message.deferred" | "message.bounced" | "message.failed" | "message.complained" | "message.outcome_unknown" | "message.retried" | "inbound.received" | "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
                eventId?: string;
                messageId?: string;
                statusCode?: number;
                since?: string | unknown | unknown;
                until?: string | unknown | unknown;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AttemptPage"];
                };
            };
        };
    };
    readAttempt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                publicId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AttemptDetail"];
                };
            };
        };
    };
    retryAttempt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                publicId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    Location: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    testWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TestRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TestResult"];
                };
            };
            202: {
                headers: {
                    Location: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    readMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
        };
    };
    listMail: {
        parameters: {
            query?: {
                domain?: string;
                since?: string | unknown | unknown;
                until?: string | unknown | unknown;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MailPage"];
                };
            };
        };
    };
    readMail: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MailDetail"];
                };
            };
        };
    };
    replayMail: {
        parameters: {
            query?: never;
            header?: {
                "Idempotency-Key"?: string;
            };
            path: {
                messageId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReplayRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
        };
    };
    downloadAttachment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                link: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": unknown;
                };
            };
        };
    };
    listEventTypes: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalogue"];
                };
            };
        };
    };
    publishEvents: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": ({
                    id: string;
                    type: "message.delivered";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.deferred";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.bounced";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                        bounce_type: string;
                        smtp_response: string;
                    };
                } | {
                    id: string;
                    type: "message.failed";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.complained";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.outcome_unknown";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.retried";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "inbound.received";
                    tenant_id: string;
                    product?: "inbound" | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        to: string[];
                        from?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        subject?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        text?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        html?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        idempotency_key?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        attachments?: {
                            id: string;
                            filename?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                            content_type?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                            size?: number | (null | "" | 0 | "0001-01-01T00:00:00Z");
                            storage_key: string;
                        }[] | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    };
                } | {
                    type: "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
                }) | ({
                    id: string;
                    type: "message.delivered";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.deferred";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.bounced";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                        bounce_type: string;
                        smtp_response: string;
                    };
                } | {
                    id: string;
                    type: "message.failed";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.complained";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.outcome_unknown";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "message.retried";
                    tenant_id: string;
                    product: "transactional" | "marketing";
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        state_version: number;
                    };
                } | {
                    id: string;
                    type: "inbound.received";
                    tenant_id: string;
                    product?: "inbound" | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    domain: string;
                    occurred_at?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    schema_version?: 1 | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    data: {
                        message_id: string;
                        to: string[];
                        from?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        subject?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        text?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        html?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        idempotency_key?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                        attachments?: {
                            id: string;
                            filename?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                            content_type?: string | (null | "" | 0 | "0001-01-01T00:00:00Z");
                            size?: number | (null | "" | 0 | "0001-01-01T00:00:00Z");
                            storage_key: string;
                        }[] | (null | "" | 0 | "0001-01-01T00:00:00Z");
                    };
                } | {
                    type: "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
                })[];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
        };
    };
    listWebhookEvents: {
        parameters: {
            query?: {
                status?: "delivered" | "pending" | "failed" | "missed" | "undelivered";
                eventType?: "message.delivered" | "message.deferred" | "message.bounced" | "message.failed" | "message.complained" | "message.outcome_unknown" | "message.retried" | "inbound.received" | "message.sent" | "message.opened" | "message.clicked" | "suppression.added" | "suppression.removed" | "account.suspended" | "account.reactivated";
                since?: string | unknown | unknown;
                until?: string | unknown | unknown;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookEventPage"];
                };
            };
        };
    };
    startRecovery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RecoveryRequest"];
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RecoveryReceipt"];
                };
            };
        };
    };
    readRecovery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                recoveryId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recovery"];
                };
            };
        };
    };
    cancelRecovery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                recoveryId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recovery"];
                };
            };
            202: {
                headers: {
                    Location: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    readStats: {
        parameters: {
            query?: {
                since?: string | unknown | unknown;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stats"];
                };
            };
        };
    };
    listNotifications: {
        parameters: {
            query?: {
                unread?: boolean;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NotificationPage"];
                };
            };
        };
    };
    markNotificationRead: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notification"];
                };
            };
            202: {
                headers: {
                    Location: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    readCommand: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Command"];
                };
            };
        };
    };
    checkLiveness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Liveness"];
                };
            };
        };
    };
    checkReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Readiness"];
                };
            };
        };
    };
}
