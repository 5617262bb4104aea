#include "core/workflows/study/study_folder.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/classes/settings_json.h"
#include "core/formats/files/open_file.h"
#include "core/formats/tables/layout.h"
#include "core/workflows/study/runs_csv.h"
#include "core/workflows/study/study_json.h"

#include <QCryptographicHash>
#include <filesystem>
#include <ranges>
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

/// With the outsiders that joined it there, and no others.
Study asBegunIn(const Path& folder, Study study)
{
    study.outsiders.clear();
    if (!StudyFolder::holdsStudy(folder)) {
        return study;
    }
    const Study begun = readStudy(folder / "study.json");
    study.outsiders = begun.outsiders;
    // The command that began a study in version 0.1 meant the position weight that was then the default.
    Study former = study;
    for (Clusters& entrant : former.entrants) {
        entrant.features.positionWeight = entrant.features.weight();
    }
    return sameRuns(begun, former) ? former : study;
}

std::vector<std::string> hashesOf(const Study& study)
{
    std::vector<std::string> hashes;
    for (const auto& [index, input] : std::views::enumerate(study.inputs)) {
        std::vector<std::string> own{hashOf(input)};
        own.append_range(study.truthsOf(index) | std::views::transform(hashOf));
        hashes.push_back(std::ranges::contains(own, unreadable) ? unreadable : join(own, " "));
    }
    return hashes;
}

Path checkedFolder(const Path& folder, const Study& study)
{
    checkOutputs({folder / "runs.csv"}, study.files());
    return folder;
}

StudyResults resultsSoFar(const Path& folder, const Study& study, const std::vector<std::string>& hashes)
{
    const Path runs = folder / "runs.csv";
    const bool known = StudyFolder::holdsStudy(folder);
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
            throw Failure(
                "resume with", study.inputs[study.inputOf(run)],
                std::string(study.truths.contains(study.inputOf(run)) ? "it or a truth of it" : "it") +
                    " has changed, so this would be a different study");
        }
    }
    return results;
}

} // namespace

StudyFolder::StudyFolder(const Path& folder, const Study& wanted)
    : study_(asBegunIn(folder, wanted)),
      hashes_(hashesOf(study_)),
      folder_(checkedFolder(folder, study_), "study", study_.files()),
      results_(resultsSoFar(folder, study_, hashes_))
{
    if (!folder_.hasList() && isThere(folder / "runs.csv")) {
        adoptReport(folder_);
    }
    folder_.requireWritable(reportNames()); // Now, and not after hours of runs.
    writeStudyAndRuns();
}

bool StudyFolder::holdsStudy(const Path& folder)
{
    return isThere(folder / "study.json");
}

void StudyFolder::writeStudyAndRuns() const
{
    writeText(folder_.path() / "study.json", toText(toJson(study_, folder_.path())));
    writeText(folder_.path() / "runs.csv", RunsCsv(study_, folder_.path()).whole(results_));
}

void StudyFolder::runMissing(const ShowStudyProgress& onProgress, const std::stop_token& cancel)
{
    const RunsCsv csv(study_, folder_.path());
    runStudy(study_, results_,
             {cancel, [&](std::size_t run, RunRecord& record, const StudyProgress& progress) {
                  record.inputHash = hashes_[study_.inputOf(run)];
                  appendText(folder_.path() / "runs.csv", csv.row(run, record));
                  onProgress(progress.fraction(), progress.text());
              }});
}

std::size_t StudyFolder::admit(const Outsider& outsider)
{
    Study joined = study_;
    const std::size_t index =
        std::ranges::find(joined.outsiders, outsider.name, &Outsider::name) - joined.outsiders.begin();
    if (index == joined.outsiders.size()) {
        if (std::ranges::contains(study_.titles(), outsider.name)) {
            throw InvalidSetting("One of SwarmSeg's own entrants is named " + inQuotes(outsider.name) +
                                 ". Choose another name.");
        }
        joined.outsiders.push_back(outsider);
    } else if (!outsider.description.empty()) {
        joined.outsiders[index] = outsider;
    }
    study_ = joined.completed();
    hasUnsavedOutsider_ = true;
    return index;
}

void StudyFolder::removeRuns(std::span<const std::size_t> runs)
{
    for (const std::size_t run : runs) {
        results_.records.erase(run);
    }
    writeStudyAndRuns();
}

void StudyFolder::add(std::size_t run, RunRecord record)
{
    if (std::exchange(hasUnsavedOutsider_, false)) {
        writeStudyAndRuns();
    }
    record.inputHash = hashes_[study_.inputOf(run)];
    appendText(folder_.path() / "runs.csv", RunsCsv(study_, folder_.path()).row(run, record));
    results_.records[run] = std::move(record);
}

Report StudyFolder::writeReport(const RecordChart& recordChart, const ShowStudyProgress& onProgress,
                                const std::stop_token& cancel)
{
    if (!study_.outsiders.empty() && results_.records.lower_bound(study_.firstRunOf(
                                         study_.outsiders.size() - 1, 0)) == results_.records.end()) {
        study_.outsiders.pop_back();
    }
    writeStudyAndRuns(); // In order, whichever thread was quicker.
    Report report = reportOf(study_, results_, exhibitsOf(study_, results_, cancel, [&](double fraction) {
                                 onProgress(fraction, "Drawing the pictures of the median runs");
                             }));
    swarmseg::writeReport(folder_, report, recordChart);
    return report;
}

Report runStudyIn(const Path& folder, const Study& wanted, const RecordChart& recordChart,
                  const ShowStudyProgress& onProgress, const std::stop_token& cancel)
{
    StudyFolder study(folder, wanted);
    study.runMissing(onProgress, cancel);
    return study.writeReport(recordChart, onProgress, cancel);
}

} // namespace swarmseg
