using System;
using System.Numerics;

namespace Rushlight;

// What is made once and named by a handle.
public sealed unsafe partial class World
{
    /// <summary>Makes an image from rows of sRGB RGBA bytes with straight alpha.</summary>
    public Handle CreateImage(int width, int height, ReadOnlySpan<byte> rgba)
    {
        Handle image;
        fixed (byte* first = rgba)
        {
            Native.rushlight_image_create(this, (uint)width, (uint)height, new(first, (nuint)rgba.Length), &image).Check();
        }
        return image;
    }

    /// <summary>Reads an image from a file.</summary>
    public Handle LoadImage(string path)
    {
        Handle image;
        Native.rushlight_image_load(this, path, &image).Check();
        return image;
    }

    /// <summary>The rectangle that covers all of an image.</summary>
    public TexelRect ImageRect(Handle image)
    {
        TexelRect rect;
        Native.rushlight_image_rect(this, image, &rect).Check();
        return rect;
    }

    /// <summary>Makes a normal map from an image's outline and brightness, cell by cell.</summary>
    public Handle GenerateNormals(Handle image, float outline, float brightness, ReadOnlySpan<TexelRect> cells = default)
    {
        Handle normals;
        fixed (TexelRect* first = cells)
        {
            Native.rushlight_image_generate_normals(this, image, outline, brightness, new(first, (nuint)cells.Length), &normals).Check();
        }
        return normals;
    }

    /// <summary>Makes a surface for sprites and tile kinds to name.</summary>
    public Handle CreateSurface(Surface maps)
    {
        Handle surface;
        Native.rushlight_surface_create(this, &maps, &surface).Check();
        return surface;
    }

    /// <summary>Makes a footprint for standing sprites: an outline from the origin, and a height.</summary>
    public Handle CreateFootprint(ReadOnlySpan<Vector2> outline, float height)
    {
        Handle footprint;
        fixed (Vector2* first = outline)
        {
            Native.rushlight_footprint_create(this, new(first, (nuint)outline.Length), height, &footprint).Check();
        }
        return footprint;
    }

    /// <summary>Makes an empty tileset.</summary>
    public Handle CreateTileset()
    {
        Handle tileset;
        Native.rushlight_tileset_create(this, &tileset).Check();
        return tileset;
    }

    /// <summary>Adds a kind of tile to a tileset, and returns its number.</summary>
    public uint AddTileKind(Handle tileset, TileKind kind, ReadOnlySpan<TileFrame> animation = default)
    {
        uint index;
        fixed (TileFrame* first = animation)
        {
            kind.Animation = new(first, (nuint)animation.Length);
            Native.rushlight_tileset_add(this, tileset, &kind, &index).Check();
        }
        return index;
    }

    /// <summary>Makes an empty tile layer, which has no bounds.</summary>
    public Handle CreateTileLayer(Grid grid, Handle tileset)
    {
        Handle layer;
        Native.rushlight_tile_layer_create(this, &grid, tileset, &layer).Check();
        return layer;
    }

    /// <summary>Fills a cell, or empties it with null.</summary>
    public void SetTile(Handle layer, int column, int row, Tile? tile) =>
        Native.rushlight_tile_layer_set(this, layer, column, row, OrNull(tile, stackalloc Tile[1])).Check();

    /// <summary>Makes a tile stand in every cell of a layer that holds it with the same flips.</summary>
    public void SetStance(Handle layer, Tile tile, TileStance stance) =>
        Native.rushlight_tile_layer_set_stance(this, layer, &tile, &stance).Check();

    /// <summary>Makes an empty set of thick, joined walls, for tiles of this side.</summary>
    public Handle CreateWalls(float tile, Rect? ground = null)
    {
        Handle walls;
        Native.rushlight_walls_create(this, tile, OrNull(ground, stackalloc Rect[1]), &walls).Check();
        return walls;
    }

    /// <summary>Adds a solid polygon to walls, and returns a handle to remove it by.</summary>
    public Handle InsertWall(Handle walls, ReadOnlySpan<Vector2> polygon)
    {
        Handle piece;
        fixed (Vector2* first = polygon)
        {
            Native.rushlight_walls_insert(this, walls, new(first, (nuint)polygon.Length), &piece).Check();
        }
        return piece;
    }

    /// <summary>The same for one cell of a tile layer's grid.</summary>
    public Handle InsertWall(Handle walls, Handle layer, int column, int row)
    {
        Handle piece;
        Native.rushlight_walls_insert_cell(this, walls, layer, column, row, &piece).Check();
        return piece;
    }

    /// <summary>Frees any asset.</summary>
    public void Remove(Handle asset) => Native.rushlight_remove(this, asset).Check();
}
