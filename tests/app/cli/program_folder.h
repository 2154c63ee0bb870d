#pragma once

#include "tests/codec/io/file_testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace posepress::testing {

struct Outcome {
    /// -1 for a crash.
    int status;
    std::string output;
    std::string errors;
};

/// A folder to run the real program in. The test defines POSEPRESS_PROGRAM.
class ProgramFolder : public ScratchFolder {
public:
    /// `prepare` runs in the new process, before the program does.
    Outcome run(const QString& arguments, const std::function<void()>& prepare = nullptr,
                const char* program = POSEPRESS_PROGRAM) const {
        QProcess process;
        if (prepare)
            process.setChildProcessModifier(prepare);
        process.setWorkingDirectory((*this / "").c_str());
        process.start(program, QProcess::splitCommand(arguments));
        const bool hasExited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    /// The exit status, a space, and all that it prints.
    [[nodiscard]] std::string said(const QString& arguments, const char* program = POSEPRESS_PROGRAM) const {
        const Outcome outcome = run(arguments, nullptr, program);
        return std::to_string(outcome.status) + " " + outcome.errors + outcome.output;
    }

    /// Throws unless it succeeds.
    QJsonValue json(const QString& arguments) const {
        const Outcome outcome = run(arguments + " --json");
        const QJsonDocument document = QJsonDocument::fromJson(outcome.output.c_str());
        if (outcome.status != 0 || !document.isObject())
            throw std::runtime_error(arguments.toStdString() + " failed: " + outcome.errors);
        return document.object();
    }
};

} // namespace posepress::testing
