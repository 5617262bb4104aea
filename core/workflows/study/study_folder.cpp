#include "core/workflows/study/study_folder.h"

#include "core/engine/base/errors.h"
#include "core/formats/classes/settings_json.h"
#include "core/formats/files/open_file.h"
#include "core/formats/tables/layout.h"
#include "core/workflows/study/runs_csv.h"
#include "core/workflows/study/study_json.h"

#include <QCryptographicHash>
#include <filesystem>
#include <string>

namespace swarmseg {
namespace {

constexpr const char* unreadable = "unreadable";

std::string hashOf(const Path& file)
{
    try {
        std::error_code ignored;
        OpenFile device(file, O_RDONLY | O_NONBLOCK);
        QCryptographicHash hash(QCryptographicHash::Sha1);
        const bool read = std::filesystem::is_regular_file(file, ignored) && hash.addData(&device);
        return read ? hash.result().toHex().toStdString() : unreadable;
    } catch (const Refusal&) {
        return unreadable;
    }
}

bool isThere(const Path& file)
{
    std::error_code ignored;
    return std::filesystem::exists(file, ignored);
}

/// Version 0.1 kept no list of them. Its plots are numbered by their section.
void adoptReport(ResultFolder& folder)
{
    for (const Path& name : reportNames()) {
        folder.adopt(name);
    }
    std::error_code none;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path() / "plots", none)) {
        const Path& plot = entry.path();
        if (fits(plot.filename().native(), R"(\d+-.*\.svg)")) {
            folder.adopt("plots" / plot.filename());
        }
    }
}

/// The command that began a study in version 0.1 meant the position weight that was then the default.
Study asBegunIn(const Path& folder, const Study& study)
{
    Study former = study;
    for (Clusters& entrant : former.entrants) {
        entrant.features.positionWeight = entrant.features.weight();
    }
    return isThere(folder / "study.json") && sameRuns(readStudy(folder / "study.json"), former) ? former
                                                                                                : study;
}

StudyResults resultsSoFar(const Path& folder, const Study& study, const std::vector<std::string>& hashes)
{
    const Path runs = folder / "runs.csv";
    const bool known = isThere(folder / "study.json");
    if (known ? !sameRuns(readStudy(folder / "study.json"), study)
              : isThere(runs) || isThere(folder / "report.html")) {
        throw Failure("use the folder", folder, "it holds a different study");
    }
    StudyResults results;
    try {
        results =
            isThere(runs) ? RunsCsv(study, folder).parse(OpenFile(runs).readAll().toStdString()) : results;
    } catch (const Refusal& refusal) {
        throw Failure("resume from", runs, refusal.what());
    }
    for (const auto& [run, record] : results.records) {
        const std::string& hash = hashes[study.inputOf(run)];
        if (record.inputHash != hash && hash != unreadable) {
            throw Failure("resume with", study.inputs[study.inputOf(run)],
                          "it has changed, so this would be a different study");
        }
    }
    return results;
}

} // namespace

Report runStudyIn(const Path& folder, const Study& wanted, const RecordChart& recordChart,
                  const std::function<void(const StudyProgress&)>& onProgress, const std::stop_token& cancel)
{
    const Study study = asBegunIn(folder, wanted);
    const Path runs = folder / "runs.csv";
    checkOutputs({runs}, study.inputs);
    std::vector<std::string> hashes(study.inputs.size());
    std::ranges::transform(study.inputs, hashes.begin(), hashOf);
    ResultFolder reportFolder(folder, "study", study.inputs);
    StudyResults results = resultsSoFar(folder, study, hashes);
    if (!reportFolder.hasList() && isThere(runs)) {
        adoptReport(reportFolder);
    }
    reportFolder.requireWritable(reportNames()); // Now, and not after hours of runs.
    const RunsCsv csv(study, folder);
    writeText(folder / "study.json", toText(toJson(study, folder)));
    writeText(runs, csv.whole(results));
    runStudy(study, results, {cancel, [&](std::size_t run, RunRecord& record, const StudyProgress& progress) {
                                  record.inputHash = hashes[study.inputOf(run)];
                                  appendText(runs, csv.row(run, record));
                                  onProgress(progress);
                              }});
    writeText(runs, csv.whole(results)); // In order, whichever thread was quicker.

    Report report = reportOf(study, results);
    writeReport(reportFolder, report, recordChart);
    return report;
}

} // namespace swarmseg
