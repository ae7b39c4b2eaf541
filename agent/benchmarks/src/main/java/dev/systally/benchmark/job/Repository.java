package dev.systally.benchmark.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.lib.PersonIdent;

/** JGit clones a repository of 200 files. */
final class Repository implements Job {
    private static final int FILES = 200;

    @Override
    public void prepare(Folders folders) throws IOException, GitAPIException {
        Files.writeString(Path.of(System.getProperty("user.home"), ".gitconfig"), "[gc]\nautoDetach = false\n");
        Words.tree(folders.input(), FILES);
        PersonIdent author = new PersonIdent("job", "job@localhost", Instant.EPOCH, ZoneOffset.UTC);
        try (Git git = Git.init().setDirectory(folders.input().toFile()).call()) {
            git.add().addFilepattern(".").call();
            git.commit()
                    .setAuthor(author)
                    .setCommitter(author)
                    .setSign(false)
                    .setMessage("pages")
                    .call();
        }
    }

    @Override
    public long run(Folders folders) throws IOException, GitAPIException {
        Git.cloneRepository()
                .setURI(folders.input().toUri().toString())
                .setDirectory(folders.scratch().resolve("clone").toFile())
                .call()
                .close();
        return 0;
    }

    @Override
    public long inspect(Folders folders) throws IOException {
        Path clone = folders.scratch().resolve("clone");
        // Its index and logs hold times.
        Files.move(clone.resolve(".git"), clone.resolveSibling("git"));
        return JobRunner.checksum(0, clone);
    }
}
