//! From a source file to a command, in a folder of its own, as the judge would build it.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use tempfile::TempDir;

use super::attempt::Attempt;
use super::compiler::Compiler;
use super::flags::{Linking, SANITIZER_OPTIONS, System, runtime_flags};
use super::java::JavaNames;
use super::language::{Kind, Step};
use super::messages::{first_error, lacks_other_files, quoted, telling_warnings};
use super::neighbours::{imports, is_built_in_place};
use super::source::{Alias, Source};
use super::tool::{self, Reply, Tool};
use super::workspace::{NODE_PRELOAD_FILE, Workspace};
use super::{Language, ProgramLimits, ProgramOptions};
use crate::error::{Error, Result, refuse};
use crate::process::{Command, Finished, Runner, find_program};
use crate::text::shown;

const USES_OTHER_FILES: &str = "it uses code from other files, which the judge will not have";
/// Python exits with 0 if it has each of the named modules itself.
const HAS_MODULES: &str =
    "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))";

/// A source that was built.
pub struct Build {
    pub source: Source,
    /// The other sources that were compiled with it.
    pub helpers: Vec<Source>,
    /// The standard that it was built under.
    pub language: &'static Language,
    pub is_sanitized: bool,
    /// It lacks a folder, and the flags for the limits.
    command: Command,
    alias: Alias,
    /// The stack that the binary has, where the linker fixes it.
    linked_stack_mib: Option<u64>,
    pub notices: Vec<String>,
    pub warnings: Vec<String>,
    /// The compiler, if it is not the judge's.
    pub other_compiler: Option<String>,
    /// Removed with the build.
    _folder: TempDir,
}

/// Builds sources in one language.
pub struct Builder<'a> {
    language: &'static Language,
    /// Whether only the file's ending chose the language, so that its other standard will do too.
    is_guessed: bool,
    compiler: Compiler,
    stack_mib: u64,
    runner: &'a dyn Runner,
}

impl Build {
    /// The native binary, if the language makes one.
    pub fn binary(&self) -> Option<&Path> {
        self.language.run.is_none().then(|| Path::new(&self.command.words[0]))
    }

    pub fn command_in(&self, folder: &Path, limits: &ProgramLimits) -> Command {
        let mut command = Command { folder: Some(folder.into()), ..self.command.clone() };
        command
            .words
            .splice(1..1, runtime_flags(self.language.kind, limits).into_iter().map(Into::into));
        command
    }

    /// A JVM that cannot start, as under a limit on addresses, is not the program's fault.
    pub fn check_started(&self, run: &Finished) -> Result<()> {
        if self.language.kind.runs_on_jvm()
            && !run.ending.is_success()
            && let Some(reason) =
                run.output.strip_prefix(b"Error occurred during initialization of VM")
        {
            refuse!("Java cannot start: {}", quoted(&String::from_utf8_lossy(reason)));
        }
        Ok(())
    }

    /// Corrects what a runner cannot know: the source's real name, and the stack that is linked in.
    pub fn in_users_terms(&self, mut run: Finished) -> Finished {
        run.stderr = self.alias.translate(&run.stderr);
        if let Some(stack_mib) = self.linked_stack_mib {
            run.stack_kib = Some(stack_mib * 1024);
        }
        run
    }
}

impl<'a> Builder<'a> {
    pub fn new(language: &'static Language, options: &'a ProgramOptions) -> Result<Self> {
        let runner = &*options.runner;
        let compiler =
            Compiler::find(language, runner).map_err(|error| unusable(language, error))?;
        // One binary serves every problem.
        let stack_mib = options.with_language(Some(language)).largest_stack_mib();
        Ok(Self { language, is_guessed: options.language.is_none(), compiler, stack_mib, runner })
    }

    /// A source is blamed only once the same toolchain has built a valid one.
    pub fn build(&self, source: &Source) -> Result<Build> {
        let mut complaint = String::new();
        for &linking in System::HOST.linkings(self.language.kind) {
            let messages = match self.build_linked(source, linking) {
                Err(Error::DoesNotCompile { messages, .. }) => messages,
                built => return built,
            };
            let check = self.compile_smallest_source(linking)?;
            if check.succeeded {
                let compiler = self.compiler.title(self.runner)?;
                return Err(source.location.does_not_compile(messages, Some(compiler)));
            }
            complaint = first_error(&check.text);
        }
        let title = self.language.title;
        refuse!("{} cannot build any {title} program: {complaint}", shown(&self.compiler.path))
    }

    /// The judge's way comes first. Other files are taken in only if that fails,
    /// since a `Queue.java` beside the source would take the place of `java.util.Queue`.
    pub fn build_linked(&self, source: &Source, linking: Linking) -> Result<Build> {
        let mut workspace = Workspace::new(source, self.language)?;
        let alias =
            Alias::new(&source.location.shown, &workspace.files[0], workspace.folder.path());
        let mut attempt = Attempt::alone(self.language);
        let mut complaint = None;
        loop {
            let reply = self.compile(&workspace, &attempt, linking)?;
            let messages = alias.translate(reply.text.trim_end());
            if reply.succeeded {
                let kind = self.language.kind;
                let other_compiler =
                    self.compiler.is_clang.then(|| self.compiler.title(self.runner));
                return Ok(Build {
                    source: source.clone(),
                    language: attempt.language,
                    is_sanitized: linking == Linking::Sanitized,
                    command: Command {
                        words: self.words_to_run(source, &workspace)?,
                        folder: None,
                        env: self.environment_to_run(source, &workspace, linking),
                    },
                    alias,
                    linked_stack_mib: System::HOST.linked_stack_mib(kind, self.stack_mib),
                    notices: self.notices(source, &attempt)?,
                    warnings: telling_warnings(&messages),
                    other_compiler: other_compiler.transpose()?,
                    helpers: attempt.helpers,
                    _folder: workspace.folder,
                });
            }
            // A complaint of a missing file is stale once that file has been looked for.
            let is_lacking = lacks_other_files(&messages);
            // A Java class of the user's own may be mistaken for the library's, with any error.
            let is_widened =
                (is_lacking || self.language.kind == Kind::Java) && attempt.widen(source);
            if !(is_widened && is_lacking) {
                complaint.get_or_insert(messages);
            }
            if is_widened {
                attempt.helpers.iter().try_for_each(|helper| workspace.add(helper))?;
            } else if let Some(other) =
                attempt.language.other_standard().filter(|_| self.is_guessed)
            {
                attempt.language = other;
            } else {
                return Err(source.location.does_not_compile(complaint.unwrap_or_default(), None));
            }
        }
    }

    /// What has to change before the judge takes the source.
    fn notices(&self, source: &Source, attempt: &Attempt) -> Result<Vec<String>> {
        let mut notices = Vec::new();
        if attempt.language != self.language {
            let (title, failed) = (attempt.language.title, self.language.title);
            notices
                .push(format!("it builds as {title} but not as {failed}, so submit it as {title}"));
        }
        if !attempt.is_alone() || self.loads_a_neighbour(source)? {
            notices.push(USES_OTHER_FILES.into());
        }
        if self.language.kind == Kind::Java {
            notices.extend(JavaNames::of(&source.text).notice());
        }
        Ok(notices)
    }

    fn loads_a_neighbour(&self, source: &Source) -> Result<bool> {
        if self.language.kind != Kind::Python {
            return Ok(is_built_in_place(&source.text, self.language.kind));
        }
        let mut modules = imports(&source.text, Kind::Python);
        modules.retain(|module| source.home.join(module).with_extension("py").is_file());
        if modules.is_empty() {
            return Ok(false);
        }
        // A `queue.py` beside the source is not what `import queue` loads.
        let mut command = Command::new([&self.compiler.path]);
        command.words.extend(["-I", "-c", HAS_MODULES].map(Into::into));
        command.words.extend(modules.iter().filter_map(|path| Some(path.iter().next()?.into())));
        Ok(!tool::run(&command, self.runner)?.succeeded)
    }

    fn compile_smallest_source(&self, linking: Linking) -> Result<Reply> {
        let source = Source { text: self.language.smallest_source.into(), ..Source::default() };
        // A compiler that is too old for the newer standard still works.
        let language = self.language.other_standard().filter(|_| self.is_guessed);
        let language = language.unwrap_or(self.language);
        self.compile(&Workspace::new(&source, language)?, &Attempt::alone(language), linking)
    }

    /// Paths are relative to the build folder, whose random name thus stays out of the binary.
    fn compile(&self, workspace: &Workspace, attempt: &Attempt, linking: Linking) -> Result<Reply> {
        let folder = workspace.folder.path();
        let mut words = vec![OsString::from(&self.compiler.path)];
        words.extend(fill_in(attempt.language.compile, Path::new(""), &workspace.files, ""));
        words.extend_from_slice(&attempt.search_path);
        if self.compiler.is_clang {
            // GCC only warns of narrowing in braces, and has a `<bits/stdc++.h>` of its own.
            words.extend(["-Wno-c++11-narrowing", "-idirafter", "include"].map(Into::into));
        }
        let link_flags = System::HOST.link_flags(self.language.kind, linking, self.stack_mib);
        words.extend(link_flags.into_iter().map(Into::into));
        // A compiler that is killed then leaves its scratch files nowhere else.
        let scratch = ["TMPDIR", "TMP", "TEMP"].map(|name| (name.into(), folder.into()));
        let env = scratch.into_iter().chain(utf8_locale()).collect();
        tool::run(&Command { words, folder: Some(folder.into()), env }, self.runner)
    }

    fn words_to_run(&self, source: &Source, workspace: &Workspace) -> Result<Vec<OsString>> {
        let folder = workspace.folder.path();
        let Some(run) = self.language.run else { return Ok(vec![binary_in(folder).into()]) };
        let mut words = vec![self.interpreter(run.tool)?.into()];
        let java = (self.language.kind == Kind::Java).then(|| JavaNames::of(&source.text));
        let class = java.map(|names| names.class_to_run()).unwrap_or_default();
        words.extend(fill_in(run, folder, &workspace.files, &class));
        Ok(words)
    }

    fn interpreter(&self, tool: &Tool) -> Result<PathBuf> {
        if !self.language.kind.runs_on_jvm() {
            return Ok(self.compiler.path.clone());
        }
        // The first `java` on PATH may be too old for the classes of this compiler.
        if let Ok(neighbour) =
            find_program(&self.compiler.path.with_file_name("java").to_string_lossy())
            && let Some(java) = tool.behind(&neighbour, self.runner)?
        {
            return Ok(java);
        }
        tool.locate(self.runner).map_err(|error| unusable(self.language, error))
    }

    fn environment_to_run(
        &self,
        source: &Source,
        workspace: &Workspace,
        linking: Linking,
    ) -> Vec<(OsString, OsString)> {
        match self.language.kind {
            Kind::C if linking == Linking::Sanitized => {
                SANITIZER_OPTIONS.map(|(name, value)| (name.into(), value.into())).into()
            }
            Kind::Java | Kind::Kotlin => utf8_locale().into_iter().collect(),
            Kind::Python => vec![
                ("PYTHONPATH".into(), python_path(workspace.folder.path())),
                ("SOURCE_FOLDER".into(), (&source.home).into()),
            ],
            _ => Vec::new(),
        }
    }
}

fn unusable(language: &Language, error: Error) -> Error {
    match error {
        Error::Refused(why) => Error::Refused(format!("cannot build {}: {why}", language.title)),
        other => other,
    }
}

fn fill_in(step: Step, folder: &Path, files: &[PathBuf], class: &str) -> Vec<OsString> {
    let mut words = Vec::new();
    for argument in step.arguments.split_whitespace() {
        match argument {
            "{source}" => words.extend(files.iter().map(|file| folder.join(file).into())),
            "{binary}" => words.push(binary_in(folder).into()),
            "{class}" => words.push(class.into()),
            "{folder}" => words.push(folder.into()),
            "{jar}" => words.push(folder.join("Main.jar").into()),
            "{preload}" => words.push(folder.join(NODE_PRELOAD_FILE).into()),
            _ => words.push(argument.into()),
        }
    }
    words
}

fn binary_in(folder: &Path) -> PathBuf {
    folder.join(format!("Main{EXE_SUFFIX}"))
}

/// On Linux, Java spells file names by the locale, and a class may have a Korean name.
fn utf8_locale() -> Option<(OsString, OsString)> {
    (System::HOST == System::Linux).then(|| ("LC_ALL".into(), "C.UTF-8".into()))
}

/// The build folder, and then what the user has set, which must hold in any folder.
fn python_path(folder: &Path) -> OsString {
    let inherited = env::var_os("PYTHONPATH").unwrap_or_default();
    let inherited = env::split_paths(&inherited).filter_map(|path| path::absolute(path).ok());
    env::join_paths([folder.into()].into_iter().chain(inherited)).unwrap_or_default()
}
