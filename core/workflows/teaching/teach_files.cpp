#include "core/workflows/teaching/teach_files.h"

#include "core/engine/base/parallel.h"
#include "core/engine/base/text.h"
#include "core/formats/images/strokes_file.h"
#include "core/workflows/batch/common_bands.h"
#include "core/workflows/batch/photo_list.h"
#include "core/workflows/project/photo_input.h"

#include <tbb/parallel_invoke.h>

namespace swarmseg {
namespace {

/// Among photos of one stem, the one in folders of the same names as the strokes are.
Path photoOfStrokes(const Path& file, const Path& folder, const std::multimap<Path, Path>& photosByStem)
{
    const std::string within =
        "/" + file.lexically_relative(folder.lexically_normal()).replace_extension().string();
    std::vector<Path> photos;
    std::vector<Path> inSameFolders;
    for (auto [each, end] = photosByStem.equal_range(file.stem()); each != end; ++each) {
        photos.push_back(each->second);
        if (std::filesystem::absolute(each->second).replace_extension().string().ends_with(within)) {
            inSameFolders.push_back(each->second);
        }
    }
    if (photos.empty()) {
        throw Failure("use the strokes", file,
                      "none of the photos is named " + inQuotes(file.stem().string()));
    }
    if (photos.size() > 1 && inSameFolders.size() != 1) {
        throw Failure("use the strokes", file,
                      "they could belong to " + inQuotes(photos[0].string()) + " or to " +
                          inQuotes(photos[1].string()));
    }
    return photos.size() == 1 ? photos.front() : inSameFolders.front();
}

void requireSameChannels(const Lessons& lessons, const std::vector<Path>& photos)
{
    for (std::size_t index = 1; index < lessons.size(); ++index) {
        if (lessons[index]->channels != lessons.front()->channels) {
            throw Failure("learn from", photos[index],
                          "it is " + lessons[index]->channels.description() + ", but " +
                              inQuotes(photos.front().string()) + " is " +
                              lessons.front()->channels.description() +
                              ". Teach each kind of photo by itself");
        }
    }
}

void requireClasses(const Lessons& lessons, const std::vector<std::string>& names)
{
    const std::vector<ClassId> painted = ExamplePool(lessons).classes();
    for (std::size_t id = 1; id <= names.size(); ++id) {
        if (!std::ranges::contains(painted, id)) {
            throw Failure("Class " + std::to_string(id) + ", " + inQuotes(names[id - 1]) +
                          ", has no strokes. The names are those of the classes 1, 2 and so on.");
        }
    }
    if (painted.size() < 2) {
        throw Failure(
            (painted.empty() ? "The strokes lie only where the photos are transparent"
                             : "The strokes have only class " + std::to_string(painted.front())) +
            ", but teaching takes two classes or more. The value 0 is unmarked, so a backdrop needs a "
            "number too.");
    }
}

} // namespace

PaintedFiles matchStrokes(const std::vector<Path>& photos, const Path& strokes)
{
    if (std::error_code ignored; !std::filesystem::is_directory(strokes, ignored)) {
        if (photos.size() > 1) {
            throw InvalidSetting("One picture of strokes is for one photo, but there are " +
                                 std::to_string(photos.size()) + ". Name a folder of strokes.");
        }
        return {{{photos.front(), strokes}}};
    }
    const std::vector<Path> pictures = listMarkPictures(strokes);
    std::set<Path> realPictures;
    std::ranges::transform(pictures, std::inserter(realPictures, realPictures.end()), realPath);
    std::multimap<Path, Path> photosByStem;
    for (const Path& photo : photos) {
        if (!realPictures.contains(realPath(photo))) { // The strokes may lie in a folder among the photos.
            photosByStem.emplace(photo.stem(), photo);
        }
    }
    std::map<Path, Path> strokesOf;
    for (const Path& picture : pictures) {
        if (const auto [entry, isNew] =
                strokesOf.emplace(photoOfStrokes(picture, strokes, photosByStem), picture);
            !isNew) {
            throw Failure("use the strokes", picture,
                          inQuotes(entry->second.string()) + " is for the same photo");
        }
    }
    PaintedFiles files;
    for (const auto& [stem, photo] : photosByStem) {
        if (strokesOf.contains(photo)) {
            files.painted.push_back({photo, strokesOf.at(photo)});
        } else {
            files.unpainted.push_back(photo);
        }
    }
    return files;
}

TaughtRecipe teachRecipe(const std::vector<PaintedFile>& files, const TeachRequest& request)
{
    for (const std::string& name : request.names) {
        if (!name.empty() && std::ranges::count(request.names, name) > 1) {
            throw InvalidSetting("Two classes are named " + inQuotes(name) + ".");
        }
    }
    std::vector<Path> photos(files.size());
    std::ranges::transform(files, photos.begin(), &PaintedFile::photo);
    Lessons lessons(files.size());
    std::vector<std::optional<BandMapping>> mappings(files.size());
    ImageFacts factsOfFirst;
    std::mutex mutex;
    std::size_t done = 0;
    const auto read = [&](std::size_t index, const std::optional<BandUse>& use) {
        const auto input = openInBands(photos[index], request.bands, use);
        const PhotoData& data = input->asPhoto()->whole();
        lessons[index] = std::make_shared<Lesson>(Lesson::of(*data.description({}),
                                                             readPaint(files[index].strokes, data.photo()),
                                                             {}, Lesson::quotaAmong(files.size())));
        const MappedBands* bands = data.photo().bands();
        mappings[index] = bands != nullptr ? std::optional(bands->mapping) : std::nullopt;
        const std::scoped_lock lock(mutex);
        factsOfFirst = index == 0 ? data.photo().facts() : factsOfFirst;
        if (request.onProgress) {
            request.onProgress(static_cast<double>(done++ % files.size() + 1) /
                               static_cast<double>(files.size()));
        }
    };
    forEachOnOneCore(files.size(), [&](std::size_t index) { read(index, std::nullopt); });
    requireSameChannels(lessons, photos);
    // Deep photos were each read in ranges of their own.
    const BandUse use = commonBandUse(mappings, photos);
    forEachOnOneCore(files.size(), [&](std::size_t index) {
        if (mappings[index] && BandUse(*mappings[index]) != use) {
            read(index, use);
        }
    });
    requireSameChannels(lessons, photos);
    requireClasses(lessons, request.names);

    TaughtRecipe taught;
    tbb::parallel_invoke(
        [&] { taught.recipe = Recipe::ofModel(learn(lessons, request.light), request.names); },
        [&] { taught.accuracy = heldOutAccuracy(lessons, request.light); });
    taught.recipe.settings.cleanup = request.cleanup;
    taught.recipe.bands = use;
    taught.recipe.scale = madeOn(request.scale, factsOfFirst);
    return taught;
}

} // namespace swarmseg
