#include "core/workflows/study/study_inputs.h"

#include "core/engine/base/text.h"
#include "core/formats/tables/table_reader.h"
#include "core/workflows/batch/photo_list.h"
#include "core/workflows/project/project_file.h"

#include <ranges>

namespace swarmseg {
namespace {

bool isFolder(const Path& place)
{
    std::error_code ignored;
    return std::filesystem::is_directory(place, ignored);
}

std::vector<Path> inputsIn(const Path& folder, const std::vector<Path>& truths)
{
    auto [inputs, skipped] = findPhotos({folder}, truths);
    if (inputs.empty()) {
        for (const SkippedFile& each : skipped) { // Those below it may be the results of a study.
            if (each.reason == SkippedFile::Reason::NotAPhoto && isTableName(each.file) &&
                realPath(each.file.parent_path()) == realPath(folder)) {
                inputs.push_back(each.file);
            }
        }
    }
    if (inputs.empty()) {
        throw Failure("use the folder", folder, "it holds no photos and no tables");
    }
    return inputs;
}

using InputsByStem = std::multimap<std::string, std::size_t>;

/// The input with the longest name that the truth's name is, or begins with before a separator.
std::optional<std::size_t> inputOfTruth(const Path& truth, const Study& study, const InputsByStem& byStem)
{
    std::string stem = truth.stem();
    while (!byStem.contains(stem)) {
        const std::size_t separator = stem.find_last_of("-_. ");
        if (separator == std::string::npos) {
            return std::nullopt;
        }
        stem.resize(separator);
    }
    const auto first = byStem.lower_bound(stem);
    if (byStem.count(stem) > 1) {
        throw Failure("use the truth", truth,
                      "it could belong to " + inQuotes(study.inputs[first->second].string()) + " or to " +
                          inQuotes(study.inputs[std::next(first)->second].string()));
    }
    return first->second;
}

} // namespace

Study withInputsListed(Study study, const std::vector<Path>& truths)
{
    std::vector<std::vector<Path>> pictures(truths.size());
    std::ranges::transform(truths, pictures.begin(), [](const Path& place) {
        return isFolder(place) ? listMarkPictures(place) : std::vector{place};
    });
    for (const Path& place : std::exchange(study.inputs, {})) {
        study.inputs.append_range(isFolder(place)
                                      ? inputsIn(place, {std::from_range, std::views::join(pictures)})
                                      : std::vector{place});
    }
    InputsByStem byStem;
    for (const auto& [index, input] : std::views::enumerate(study.inputs)) {
        if (!isTableName(input)) {
            byStem.emplace(input.stem(), index);
        }
    }
    for (const auto& [place, found] : std::views::zip(truths, pictures)) {
        const bool isForOnlyPhoto = byStem.size() == 1 && !isFolder(place);
        bool isUsed = false;
        for (const Path& truth : found) {
            if (const auto input =
                    isForOnlyPhoto ? byStem.begin()->second : inputOfTruth(truth, study, byStem)) {
                study.truths[*input].push_back(truth);
                isUsed = true;
            }
        }
        if (!isUsed) {
            throw Failure("use the truth", place,
                          "no photo has its name. The truth of \"12.jpg\" is named \"12.png\", or "
                          "\"12_1.png\" and so on");
        }
    }
    return study;
}

std::shared_ptr<const Input> openStudyInput(const Study& study, std::size_t input,
                                            const std::stop_token& cancel)
{
    Project project = projectFor(study.inputs[input], study.table).project;
    for (const Path& truth : study.truthsOf(input)) {
        if (project.photo() != nullptr) {
            project.photo()->truths.push_back({truth});
        }
    }
    return openInput(project.subject, nullptr, cancel);
}

} // namespace swarmseg
