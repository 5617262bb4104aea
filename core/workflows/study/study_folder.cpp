#include "core/workflows/study/study_folder.h"

#include "core/engine/base/errors.h"
#include "core/formats/classes/settings_json.h"
#include "core/formats/files/text_file.h"
#include "core/workflows/study/runs_csv.h"
#include "core/workflows/study/study_json.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QLockFile>

namespace swarmseg {
namespace {

std::string hashOf(const Path& file)
{
    QFile device(file);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    const bool read = QFileInfo(file).isFile() && device.open(QIODevice::ReadOnly) && hash.addData(&device);
    return read ? hash.result().toHex().toStdString() : "unreadable";
}

StudyResults resultsSoFar(const Path& folder, const Study& study, const std::vector<std::string>& hashes)
{
    const Path runs = folder / "runs.csv";
    const bool known = QFile::exists(folder / "study.json");
    if (known ? !sameRuns(readStudy(folder / "study.json"), study)
              : QFile::exists(runs) || QFile::exists(folder / "report.html")) {
        throw Failure("use the folder", folder, "it holds a different study");
    }
    StudyResults results;
    try {
        results = QFile::exists(runs) ? RunsCsv(study).parse(readTextFile(runs)) : results;
    } catch (const Refusal& refusal) {
        throw Failure("resume from", runs, refusal.what());
    }
    for (const auto& [run, record] : results.records) {
        const std::string& hash = hashes[study.inputOf(run)];
        if (record.inputHash != hash && hash != "unreadable") {
            throw Failure("resume with", study.inputs[study.inputOf(run)],
                          "it has changed, so this would be a different study");
        }
    }
    return results;
}

} // namespace

Report runStudyIn(const Path& folder, const Study& study, const RecordChart& recordChart,
                  const std::function<void(const StudyProgress&)>& onProgress, const std::stop_token& cancel)
{
    const Path runs = folder / "runs.csv";
    checkOutputs({runs}, study.inputs);
    std::vector<std::string> hashes(study.inputs.size());
    std::ranges::transform(study.inputs, hashes.begin(), hashOf);
    createFolder(folder);
    QLockFile lock(QString::fromStdString(folder / ".lock"));
    lock.setStaleLockTime(0);
    if (!lock.tryLock() && lock.error() == QLockFile::LockFailedError) {
        throw Failure("use the folder", folder, "a study is running in it");
    }
    StudyResults results = resultsSoFar(folder, study, hashes);

    const RunsCsv csv(study);
    writeText(folder / "study.json", toText(toJson(study)));
    writeText(runs, csv.whole(results));
    runStudy(study, results, {cancel, [&](std::size_t run, RunRecord& record, const StudyProgress& progress) {
                                  record.inputHash = hashes[study.inputOf(run)];
                                  appendText(runs, csv.row(run, record));
                                  onProgress(progress);
                              }});
    writeText(runs, csv.whole(results)); // In order, whichever thread was quicker.

    Report report = reportOf(study, results);
    writeReport(folder, report, study.inputs, recordChart);
    return report;
}

} // namespace swarmseg
