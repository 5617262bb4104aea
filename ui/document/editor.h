#pragma once

#include "core/engine/classes/class_editor.h"
#include "core/workflows/project/recipe_trial.h"
#include "ui/document/document.h"
#include "ui/document/object_editor.h"

#include <QObject>
#include <QPoint>
#include <QString>
#include <functional>
#include <stop_token>
#include <vector>

namespace swarmseg {

/// The edits that the window makes to the project.
class Editor : public QObject {
    Q_OBJECT

public:
    explicit Editor(Document& document) : document_(document), objects_(document) {}

    ObjectEditor& objects() { return objects_; }
    bool isSelecting() const { return document_.project().isSelecting(); }

    bool isTeaching() const { return document_.project().isTeaching(); }

    /// Whether a photo is open, with a finished run selected.
    bool hasResult() const;
    /// Taught classes stay the same from run to run, so they can be painted while one is under way.
    bool canPaint() const;
    /// The selected classes of that run; none while it is under way.
    std::vector<ClassId> selected() const;
    /// Null unless just one is selected.
    const ShownClass* onlySelected() const;
    void select(const std::vector<ClassId>& ids);
    /// Changes the selected classes. The other runs, and later ones, follow.
    void editClasses(const QString& what, const std::function<void(ClassEditor&)>& change);
    /// These two also act on selected objects.
    void restyle(const QString& what, const std::function<void(ClassStyle&)>& change);
    void merge();
    /// The class of a pixel in the selected run, even one that is left out; 0 if it has none.
    ClassId classAt(QPoint pixel) const;
    /// A class with no pixels, to paint with.
    void addClass(const std::string& name);
    /// Its class must be one of the selected run's.
    void addStroke(const Stroke& stroke);
    void removeStrokes();
    /// Begins to count those classes of the selected run or, with none, what stands out.
    void count(const std::set<ClassId>& classes);
    /// Teaches from the classes of the recipe in use, or else of the last method with centres.
    void teachFromClasses();

    void pin(QPoint pixel);

    /// `choose` may throw `InvalidSetting`, which is reported.
    void setScale(const std::function<ScaleChoice()>& choose);

    /// Only a finished run can be kept.
    void keepRun(std::size_t index, bool kept);
    void removeRun(std::size_t index);

    /// Gives it a name that no other area has.
    void addArea(Area area);
    void editAreas(const QString& what, const std::function<void(std::vector<Area>&)>& change);
    /// Makes each selected object an area that counts, and goes on to cluster within them.
    void clusterWithinObjects();
    /// For an edit of the photo's marks or of how a table is read. It may be called on another thread.
    void editSubject(const QString& what, const Document::Edit& edit);
    void turnToPage(int page);
    /// `read` is called on another thread.
    void useRecipe(const QString& what, const std::function<GivenRecipe(const std::stop_token&)>& read);

private:
    /// `legend` is the selected run's, with the classes to change as its selection.
    void editClassesOf(Project& project, const Legend& legend,
                       const std::function<void(ClassEditor&)>& change) const;
    /// Makes classes of the selected run last, and leaves the selection as it is.
    void keepClasses(Project& project, std::vector<ClassId> ids) const;

    Document& document_;
    ObjectEditor objects_;
};

} // namespace swarmseg
