#pragma once

#include "core/workflows/study/report_files.h"
#include "core/workflows/study/study_runner.h"

namespace swarmseg {

using ShowStudyProgress = std::function<void(double fraction, const std::string& text)>;

/// A study and the folder that holds it, which nobody else can write to meanwhile. Each run is on disk as
/// soon as it ends. Everything here throws a `Failure` that names the file and the cause.
class StudyFolder {
public:
    /// Takes up the runs that the folder has, and its outsiders. A folder that holds another study is
    /// refused, and stays as it is.
    StudyFolder(const Path& folder, const Study& wanted);

    static bool holdsStudy(const Path& folder);

    const Study& study() const { return study_; }
    bool hasRun(std::size_t run) const { return results_.records.contains(run); }

    /// Makes those of our own runs that it lacks.
    void runMissing(const ShowStudyProgress& onProgress, const std::stop_token& cancel = {});

    /// The index of the outsider of that name, who is added if new, and stays if it makes a run. Throws
    /// `InvalidSetting`.
    std::size_t admit(const Outsider& outsider);
    void removeRuns(std::span<const std::size_t> runs);
    void add(std::size_t run, RunRecord record);

    Report writeReport(const RecordChart& recordChart, const ShowStudyProgress& onProgress,
                       const std::stop_token& cancel = {});

private:
    void writeStudyAndRuns() const;

    Study study_;
    std::vector<std::string> hashes_; ///< Of each input with its truths.
    ResultFolder folder_;
    StudyResults results_;
    bool hasUnsavedOutsider_ = false;
};

/// Runs a study into a folder, or the rest of it if the folder holds its beginning, and writes the report.
Report runStudyIn(const Path& folder, const Study& wanted, const RecordChart& recordChart,
                  const ShowStudyProgress& onProgress, const std::stop_token& cancel = {});

} // namespace swarmseg
