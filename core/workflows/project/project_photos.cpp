#include "core/workflows/project/project_photos.h"

#include "core/engine/base/text.h"
#include "core/workflows/project/photo_input.h"

namespace swarmseg {
namespace {

std::size_t placeAmongOthers(const Project& project, std::size_t index)
{
    return index - (index > project.photoIndex ? 1 : 0);
}

void setPhotos(Project& project, PhotoEntries all, std::size_t open)
{
    project.subject = all[open]->photo;
    project.corrections = all[open]->corrections;
    project.objects = all[open]->objects;
    project.photoIndex = open;
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(open));
    project.otherPhotos = std::move(all);
}

const Path& pathOf(const Shared<PhotoEntry>& entry)
{
    static const Path ofPastedPicture;
    const auto* file = std::get_if<LinkedFile>(&entry->photo.source);
    return file != nullptr ? file->path : ofPastedPicture;
}

} // namespace

std::size_t photoCount(const Project& project)
{
    return project.photo() != nullptr ? project.otherPhotos->size() + 1 : 0;
}

Shared<PhotoEntry> photoAt(const Project& project, std::size_t index)
{
    return index == project.photoIndex ? PhotoEntry{*project.photo(), project.corrections, project.objects}
                                       : (*project.otherPhotos)[placeAmongOthers(project, index)];
}

PhotoEntries photosOf(const Project& project)
{
    PhotoEntries all = *project.otherPhotos;
    if (project.photo() != nullptr) {
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(project.photoIndex),
                   photoAt(project, project.photoIndex));
    }
    return all;
}

std::optional<std::size_t> indexOfPhoto(const Project& project, const Path& file)
{
    const PhotoEntries all = photosOf(project);
    const auto found = std::ranges::find_if(all, [&](const Shared<PhotoEntry>& entry) {
        std::error_code ignored;
        return pathOf(entry) == file || std::filesystem::equivalent(pathOf(entry), file, ignored);
    });
    return found == all.end() ? std::nullopt : std::optional(found - all.begin());
}

PhotoEntries newPhotosAmong(const std::vector<Path>& files, const Project& project)
{
    std::set<Path> known;
    std::ranges::transform(filesOf(photosOf(project)), std::inserter(known, known.end()), realPath);
    PhotoEntries added;
    for (const Path& file : files) {
        if (known.insert(realPath(file)).second) {
            // Without a checksum, which would mean reading them all.
            added.emplace_back(PhotoEntry{{LinkedFile{resolvedIn(std::filesystem::current_path(), file)}}});
        }
    }
    return added;
}

void addPhotos(Project& project, const PhotoEntries& added)
{
    PhotoEntries all = photosOf(project);
    const Shared<PhotoEntry> open = all[project.photoIndex];
    all.append_range(added);
    std::multimap<std::string, Shared<PhotoEntry>> byName;
    for (const Shared<PhotoEntry>& entry : all) {
        byName.emplace(naturalSortKey(pathOf(entry).native()), entry);
    }
    std::ranges::transform(byName, all.begin(), [](const auto& named) { return named.second; });
    setPhotos(project, all, std::ranges::find(all, open) - all.begin());
}

void removePhoto(Project& project, std::size_t index)
{
    PhotoEntries all = photosOf(project);
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
    setPhotos(project, std::move(all), project.photoIndex - (index < project.photoIndex ? 1 : 0));
}

bool haveSamePhotos(const Project& first, const Project& second)
{
    return std::ranges::equal(photosOf(first), photosOf(second), [](const auto& a, const auto& b) {
        return pathOf(a).native() == pathOf(b).native();
    });
}

void turnToPhoto(Project& project, std::size_t index, const PhotoInput* open)
{
    PhotoEntries all = photosOf(project);
    PhotoEntry left = *all[project.photoIndex];
    if (auto* file = std::get_if<LinkedFile>(&left.photo.source); file != nullptr && !left.isMarked()) {
        file->checksum.clear(); // Nothing depends on its content, so it is free to change.
    }
    all[project.photoIndex] = left;
    setPhotos(project, std::move(all), index);
    BandUse& bands = project.photo()->bands;
    const Settings settings = project.settingsWithClasses();
    if (const Recipe ofSettings{settings, {}}; ofSettings.isPalette()) {
        bands = ofSettings.bandsInPlaceOf(bands);
    } else if (settings.carriesOver() || project.classes.isEdited() ||
               std::ranges::any_of(project.keptRuns, &Settings::carriesOver)) {
        bands = open != nullptr ? open->bandsForRecipe() : left.photo.bands;
    }
    project.selection = settings.carriesOver() ? Selection{project.selection.ids} : Selection();
    project.classes.grid = {};
}

std::set<ClassId> paintedClasses(const Project& project)
{
    std::set<ClassId> ids;
    for (const Shared<PhotoEntry>& entry : photosOf(project)) {
        for (const auto& [page, corrections] : entry->corrections) {
            ids.merge(corrections.classes());
        }
    }
    return ids;
}

std::set<ClassId> classesInUse(const Project& project)
{
    std::set<ClassId> ids = project.counting.plan.classes;
    for (const Shared<PhotoEntry>& entry : photosOf(project)) {
        for (const auto& [page, corrections] : entry->corrections) {
            for (const CountMark& mark : corrections.countMarks()) {
                ids.insert_range(mark.classes);
            }
        }
    }
    std::erase_if(ids, [&](ClassId id) { return !project.classes.lasting.contains(id); });
    ids.merge(paintedClasses(project));
    return ids;
}

void renumberMarks(Project& project, ClassId from, std::optional<ClassId> to)
{
    if (Counting& counting = project.counting; counting.plan.classes == std::set{from} && !to) {
        counting = {false, {.rules = counting.plan.rules}}; // Or something else would be counted, unasked.
    }
    renumberClass(project.counting.plan.classes, from, to);
    PhotoEntries all = photosOf(project);
    for (Shared<PhotoEntry>& entry : all) {
        if (!entry->corrections.empty()) {
            PhotoEntry renumbered = *entry;
            for (auto& [page, corrections] : renumbered.corrections) {
                corrections.renumber(from, to);
            }
            dropSpentStrokes(renumbered.corrections);
            entry = renumbered;
        }
    }
    setPhotos(project, std::move(all), project.photoIndex);
}

} // namespace swarmseg
