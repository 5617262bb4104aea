#include "core/workflows/study/study_inputs.h"

#include "core/engine/base/text.h"
#include "core/formats/tables/table_reader.h"
#include "core/workflows/batch/photo_list.h"
#include "core/workflows/project/project_file.h"

#include <ranges>
#include <set>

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

/// "a_b" for "a_b-1"; empty if it has no separator.
std::string withoutSuffix(const std::string& stem)
{
    const std::size_t separator = stem.find_last_of("-_. ");
    return separator == std::string::npos ? "" : stem.substr(0, separator);
}

/// The longest among `stems` that `stem` is, or begins with before a separator; empty if there is none.
std::string longestMatch(std::string stem, const InputsByStem& stems)
{
    while (!stem.empty() && !stems.contains(stem)) {
        stem = withoutSuffix(stem);
    }
    return stem;
}

/// A photo is never a truth. In a folder that is an input too, the truths are those named after another
/// picture.
std::vector<Path> truthsIn(const Path& place, const std::vector<Path>& inputs)
{
    const std::set realInputs(std::from_range, inputs | std::views::transform(realPath));
    const auto isInput = [&](const Path& file) { return realInputs.contains(realPath(file)); };
    std::vector<Path> pictures = isFolder(place) ? listMarkPictures(place) : std::vector{place};
    InputsByStem stems;
    for (const Path& picture : pictures) {
        stems.emplace(picture.stem(), 0);
    }
    const bool isAmongPhotos = isInput(place);
    std::erase_if(pictures, [&](const Path& picture) {
        const bool isTwinOfPhoto = stems.count(picture.stem()) > 1 && lowerCaseExtension(picture) == "png";
        return isInput(picture) || (isAmongPhotos && !isTwinOfPhoto &&
                                    longestMatch(withoutSuffix(picture.stem()), stems).empty());
    });
    return pictures;
}

std::optional<std::size_t> inputOfTruth(const Path& truth, const Study& study, const InputsByStem& byStem)
{
    const std::string stem = longestMatch(truth.stem(), byStem);
    if (stem.empty()) {
        return std::nullopt;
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
    std::ranges::transform(truths, pictures.begin(),
                           [&](const Path& place) { return truthsIn(place, study.inputs); });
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
