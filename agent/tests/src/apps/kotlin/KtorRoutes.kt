package dev.systally.tests.servers

import io.ktor.server.application.Application
import io.ktor.server.application.install
import io.ktor.server.cio.CIO
import io.ktor.server.engine.connector
import io.ktor.server.engine.embeddedServer
import io.ktor.server.engine.sslConnector
import io.ktor.server.netty.Netty
import io.ktor.server.request.receive
import io.ktor.server.response.respondBytes
import io.ktor.server.response.respondBytesWriter
import io.ktor.server.response.respondText
import io.ktor.server.routing.RoutingContext
import io.ktor.server.routing.get
import io.ktor.server.routing.post
import io.ktor.server.routing.route
import io.ktor.server.routing.routing
import io.ktor.server.websocket.WebSockets
import io.ktor.server.websocket.webSocket
import io.ktor.utils.io.writeStringUtf8
import io.ktor.websocket.Frame
import io.ktor.websocket.readText
import io.ktor.websocket.send
import java.security.KeyStore
import java.util.concurrent.Executors
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.asCoroutineDispatcher
import kotlinx.coroutines.async
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.delay
import kotlinx.coroutines.future.await
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext

/** Ktor on Netty, or with -Dengine=cio on its own engine, which has no TLS. */
object KtorRoutes {
    private val chores = Channel<CompletableDeferred<String>>()

    @JvmStatic
    fun main(args: Array<String>) {
        // It was launched by no request, and requests only wake it.
        CoroutineScope(Executors.newSingleThreadExecutor().asCoroutineDispatcher()).launch {
            for (chore in chores) {
                chore.complete(Work.chat("chore"))
            }
        }
        val server = if (System.getProperty("engine") == "cio") embeddedServer(CIO, 0, Work.HOST) { serve() } else onNetty()
        val ports = runBlocking { server.start().engine.resolvedConnectors().map { it.port } }
        Work.ready(ports.first(), ports.last())
    }

    private fun onNetty() = embeddedServer(Netty, configure = {
        val keys = KeyStore.getInstance(Work.keyStore().toFile(), Work.PASSWORD.toCharArray())
        connector {
            host = Work.HOST
            port = 0
        }
        sslConnector(keys, "server", Work.PASSWORD::toCharArray, Work.PASSWORD::toCharArray) {
            host = Work.HOST
            port = 0
        }
    }) { serve() }

    private fun Application.serve() {
        install(WebSockets)
        routing {
            get("/orders/{name}") { call.respondText(withContext(Dispatchers.IO) { Work.order(name()) }) }
            route("/notes") { get("{name}") { call.respondText(Work.note(name())) } }
            post("/uploads/{name}") { call.respondText(Work.upload(call.receive<ByteArray>())) }
            get("/streams/{name}") {
                call.respondBytesWriter {
                    for (part in Work.parts()) {
                        writeStringUtf8(part)
                        flush()
                    }
                }
            }
            get("/downloads/{name}") { call.respondBytes(Work.download()) }
            get("/failures/{name}") { Work.fail() }
            get("/later/{name}") { call.respondText(later(name())) }
            get("/chores/{name}") {
                val done = CompletableDeferred<String>()
                chores.send(done)
                done.await()
                call.respondText(Work.note(name()))
            }
            webSocket("/chat") {
                for (frame in incoming) {
                    send(Work.chat((frame as Frame.Text).readText()))
                }
            }
        }
    }

    private suspend fun later(name: String): String = coroutineScope {
        delay(1)
        if (name.length % 2 == 0) async(Dispatchers.Default) { Work.now(name) }.await() else Work.later(name).await()
    }

    private fun RoutingContext.name() = call.parameters["name"]!!
}
