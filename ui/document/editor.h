#pragma once

#include "ui/document/document.h"

#include <QPolygonF>
#include <QUndoStack>

namespace swarmseg {

/// What the user does to a photo's classes, counted area and scale, with undo. Opening another photo clears
/// it.
class Editor : public QObject {
    Q_OBJECT

public:
    explicit Editor(Document& document);

    QUndoStack& history() { return history_; }
    bool hasUnsavedEdits() const { return !history_.isClean(); }
    bool busy() const { return working_.busy(); }
    /// Whether a photo is open, with a finished run selected.
    bool hasResult() const;
    /// And whether that has classes, not regions.
    bool canEdit() const;

    /// Changes the classes of the selected run; the other runs, and later ones, follow.
    void editClasses(const QString& what, const std::function<void(Legend&)>& change);
    void pin(QPoint pixel);
    void unpinAll();
    void setScale(const std::optional<Scale>& scale);

    /// In pixels of the photo. An empty outline gives the whole photo back.
    void setArea(const QPolygonF& outline);
    void setArea(const std::filesystem::path& maskFile);

    /// Applies it to `photo`, which is opened first; or else to the open one.
    void useRecipe(const std::function<Recipe()>& read, const std::filesystem::path& photo = {});

Q_SIGNALS:
    void failed(const QString& message);

private:
    /// Everything that undo brings back.
    struct State {
        std::shared_ptr<const Dataset> data;
        Settings settings;
        ClassEdits edits;
        std::optional<Scale> scale;
    };
    class Step;

    State state() const;
    void restore(const State& from, const State& to);
    void commit(const QString& what, const std::function<void(State&)>& change);
    void changePhoto(const std::function<Photo(const Photo&, const std::stop_token&)>& change);

    Document& document_;
    QUndoStack history_;
    Jobs working_;
};

} // namespace swarmseg
