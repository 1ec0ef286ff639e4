<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Tomb" tilewidth="32" tileheight="56" tilecount="128" columns="16">
 <image source="tiles.png" width="512" height="448"/>
 <tile id="115">
  <properties><property name="foot" type="int" value="8"/></properties>
 </tile>
 <tile id="116">
  <properties><property name="foot" type="int" value="8"/></properties>
 </tile>
 <tile id="117">
  <properties><property name="foot" type="int" value="8"/></properties>
 </tile>
 <tile id="118">
  <properties><property name="foot" type="int" value="8"/></properties>
  <objectgroup><object id="1" type="light" x="16" y="40">
   <properties>
    <property name="color" type="color" value="#ffffb060"/>
    <property name="intensity" type="string" value="{ base = 1, flicker = 0.20, rate = 7 }"/>
    <property name="radius" type="float" value="3"/>
    <property name="reach" type="float" value="52"/>
   </properties>
   <point/>
  </object></objectgroup>
  <animation>
   <frame tileid="118" duration="130"/>
   <frame tileid="119" duration="130"/>
   <frame tileid="120" duration="130"/>
  </animation>
 </tile>
</tileset>
